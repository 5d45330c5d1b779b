from lanrace.games.story import Story


def story(rules, log):
    return Story()
