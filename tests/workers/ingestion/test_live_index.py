def test_a_source_without_a_feed_is_followed_by_its_index(pipeline, portal):
    posts = [portal.add(feeds=[]) for _ in range(3)]
    source = {"name": "antara", "indexes": [portal.url + "/indeks?date={date}&page={page}"]}
    for listed in posts[:2], posts[1:]:
        portal.serve(
            "/indeks", "".join(f'<h3><a href="{post.path}">{post.title}</a></h3>' for post in listed)
        )
        stored = pipeline.poll([source])

    assert sorted(one["text"] for one in stored) == sorted("\n\n".join(post.paragraphs) for post in posts)
    assert [portal.count(post.path) for post in posts] == [1, 1, 1]
