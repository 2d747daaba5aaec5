"""The screens and notices about knob controllers.

overview.py is the controller screen, and advanced.py is its second page. wizard_knob.py is the
main page of the wizard; it leads to wizard_help.py or wizard_done.py. advice.py chooses the
notices about boards that appear over every screen.
"""
