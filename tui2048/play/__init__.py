"""All that plain mode and the app share: the open game, the actions, and the records."""
