"""Running a site: serving, backups, upgrades and housekeeping."""
