"""From one page of HTML to an article's parts. The one extractor that every publisher's selectors drive."""
