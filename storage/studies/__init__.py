"""Studies in which respondents pick sentences, and people's corrections of topics.

`sets` draws a study's articles, `respondents` invites people, `picks` saves their answers, and `answers` and
`export` read them. Functions that change something need a write transaction.
"""
