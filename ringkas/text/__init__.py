"""From raw Indonesian text to sentences, tokens and stems."""
