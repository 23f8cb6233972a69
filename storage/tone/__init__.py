"""People's corrections of tone, and the tone of stored articles towards a subject."""
