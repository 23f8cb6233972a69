"""Stories in SQL. A story is the articles that share a `story_id`, so none can outlive its articles."""
