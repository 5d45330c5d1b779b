"""Authenticated links between the peers of one table. LINKS.md is their specification.

`mesh` makes and keeps the links, `discovery` lists tables nearby, `adapters` knows this machine's addresses
and `errors` holds what can go wrong. Nothing is imported here, so that a caller pays only for what it uses.
"""
