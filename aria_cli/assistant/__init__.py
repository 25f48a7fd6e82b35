"""One turn: route, tools, critic, budget, answer."""
