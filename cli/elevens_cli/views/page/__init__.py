"""A solution or a review as one web page that needs no network."""

from elevens_cli.views.page.document import save_page
from elevens_cli.views.page.stories import page_of_review, review_page, solution_page

__all__ = ["page_of_review", "review_page", "save_page", "solution_page"]
