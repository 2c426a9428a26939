//! The Python module of scoresheet.
