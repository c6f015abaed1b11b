"""Calls for orders, and entering the orders that answer them."""
