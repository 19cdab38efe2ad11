"""A solution or a review as one web page that needs no network."""

from elevens_cli.views.page.stories import review_page, solution_page

__all__ = ["review_page", "solution_page"]
