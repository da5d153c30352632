"""Maps the top-level folders to packages. Everything else is in pyproject.toml."""

from setuptools import find_packages, setup

SOURCES = {"frontdesk": "daemon", "frontdesk_hw": "hw", "frontdesk_display": "display"}
DATA = {"frontdesk_configs": "configs", "frontdesk_units": "systemd"}

setup(
    packages=[*(package for folder in SOURCES.values() for package in find_packages(folder)), *DATA],
    package_dir={package: f"{folder}/{package}" for package, folder in SOURCES.items()} | DATA,
    package_data={"": ["**/*"]},
    exclude_package_data={"": ["*.pyc"]},
)
