"""The game screen as character cells. Nothing here imports Textual."""
