"""The screens and notices about knob controllers.

overview.py is the controller screen, and advanced.py is its second page. set_up_step.py is the
main page of controller set-up; it leads to set_up_help.py or set_up_done.py. advice.py chooses the
notices about boards that appear over every screen.
"""
