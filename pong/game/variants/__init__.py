"""The other games. Each is a subclass of Rules that overrides what it does differently."""
