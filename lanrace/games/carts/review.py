def review(rules, log, seat):
    return ()
