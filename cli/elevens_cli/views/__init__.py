"""Results as text, plots and pages. A view shows; it works nothing out."""
