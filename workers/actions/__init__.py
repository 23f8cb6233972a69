"""What a user can do, a module for each subject. The command line, the API and the pages all call these.

Each action takes the `Context` first and opens its own transaction.
"""
