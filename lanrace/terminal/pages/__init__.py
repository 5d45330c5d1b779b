"""Draws the pages of `lanrace.screens`. Nothing here knows what any setting, menu or list holds."""
