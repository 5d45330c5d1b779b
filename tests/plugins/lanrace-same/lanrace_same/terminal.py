from lanrace.terminal.boards import Stage
from lanrace.terminal.canvas import Canvas


def draw(canvas: Canvas, stage: Stage) -> None:
    for row, team in enumerate(stage.scene.board):
        canvas.put(1, row, f"{team.name}: {team.score}")
