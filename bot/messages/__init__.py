"""Events and views as text, embeds and buttons. Nothing here talks to Discord."""
