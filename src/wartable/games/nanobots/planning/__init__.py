"""What the bots and the solver share: drafts of a turn, and the sorties that they are made of.

`scouting` proposes sorties from the lie of the board, and `sorties` spells one out in moves. A
`draft` takes a move only if the rules list it, so a proposal may be wrong but a plan never is.
"""
