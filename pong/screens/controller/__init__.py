"""The controller's own pages and notices. They alone of the screens see behind `Boxes`."""
