"""From a source's feeds to stored articles."""
