"""The pages of what a machine keeps from night to night: league, history, tracks and challenges."""
