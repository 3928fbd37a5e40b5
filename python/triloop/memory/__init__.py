"""What the model is shown: the prompt, the window, the summary and what is recalled."""
