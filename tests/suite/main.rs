//! The tests that run the binary or the public library. One program links faster than many.

#[path = "../fuzzing/mod.rs"]
mod fuzzing;

mod books;
mod cases;
mod chess;
mod chess_draws;
mod chess_effects;
mod chess_rule_files;
mod choosing;
#[cfg(unix)]
mod chromium;
mod commands;
mod common;
mod copies;
mod cubic;
mod diaballex;
mod diagrams;
mod docs;
mod election;
mod errata;
mod fences;
mod formats;
mod fuzzed;
mod go;
mod gomoku;
mod growth;
mod input;
mod laws;
mod lichess_variants;
mod not_checked;
mod page_layouts;
mod page_reader;
mod pgn;
mod pgn_export;
mod pgn_fast_path;
mod phalanx;
mod pinned;
mod places;
mod plain_forms;
mod push;
mod random_pgn;
mod rare_records;
mod released_api;
mod repair;
mod report;
mod report_browser;
mod report_record;
mod reversi;
mod round_trips;
#[cfg(unix)]
mod safety;
mod sarif;
mod sgf;
mod sgf_export;
mod sgf_stream;
mod spellings;
mod standards;
mod stone_games;
mod stones;
mod stream;
mod tables;
mod which_game;
