"""Reads the class file versions in a jar."""

import zipfile

JAVA_11_MAJOR_VERSION = 55


def find_classes_above_java_11(jar):
    with zipfile.ZipFile(jar) as archive:
        names = [name for name in archive.namelist() if name.endswith(".class")]
        assert "org/r2o2/R2O2Reasoner.class" in names
        return [
            name
            for name in names
            # A runtime ignores a multi-release jar's classes for later versions.
            if not name.startswith("META-INF/versions/")
            and int.from_bytes(archive.read(name)[6:8]) > JAVA_11_MAJOR_VERSION
        ]
