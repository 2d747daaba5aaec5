"""What is in the window at any moment. The app keeps screens in a stack, and runs the top one."""
