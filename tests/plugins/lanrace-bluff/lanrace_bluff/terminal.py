from lanrace.terminal.boards import Stage
from lanrace.terminal.canvas import Canvas


def draw(canvas: Canvas, stage: Stage) -> None:
    for seat, left in enumerate(stage.scene.board):
        canvas.put(1, seat, f"{stage.name(seat, 20)}  {'[?]' * left}")
