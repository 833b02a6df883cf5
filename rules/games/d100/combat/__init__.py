"""Fighting in d100: opposed rolls, the exchange of an attack and a defence, and manoeuvres."""
