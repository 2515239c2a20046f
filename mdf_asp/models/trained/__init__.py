"""Trained classifiers: sums of trees and of linear terms, perhaps behind a pipeline."""
