"""A player with no plan, who gets through any of the games."""


def actions_of(screen):
    return (
        screen["playing"]["scene"]["actions"] if screen and screen["playing"] and not screen["result"] else []
    )


def pick(screen, dice):
    """The id to press next, if any: a brisk gear, else the main button, else anything new."""
    actions = actions_of(screen)
    offered = [action["id"] for action in actions if action["enabled"] and not action["selected"]]
    offered = offered if offered and screen["playing"]["question"] is not None else []
    chosen = [action["id"] for action in actions if action["selected"]]
    main = [action["id"] for action in actions if action["primary"]]
    stuck = offered and screen["playing"]["scene"]["prompt"].startswith("No card fits")
    ranked = [
        [each for each in offered if each == "gear:3"],
        [each for each in offered if each == "gear:2" and "gear:1" in chosen],
        [each for each in offered if each in main],
        [each for each in offered if each.startswith("turn-up" if stuck else ("aim", "card", "pick"))],
        [each for each in offered if ":" not in each and not each.startswith(("gear", "turn-up"))],
    ]
    return next((dice.choice(choices) for choices in ranked if choices), None)
