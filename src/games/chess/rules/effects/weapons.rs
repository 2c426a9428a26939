//! Capturing from the cell that a piece has moved to, and what then becomes of the piece.

use super::{Army, Chess, Effect, Kind, Made, Move, RuleFileError, State, Violation};
use crate::board::Cell;
use crate::games::chess::options::{Aftermath, Firing, Options, Weapon};
use crate::games::chess::rules::Piece;

#[derive(Debug)]
pub(super) struct Weapons {
    aftermath: Aftermath,
    reduction: Vec<Kind>,
}

impl Weapons {
    pub fn new(options: &Options, army: &Army) -> Result<Self, RuleFileError> {
        let reduction = army.listed_kinds("reduction", options.reduction.as_deref(), "QRBNP")?;
        let is_unranked = |letter: &char| {
            army.kind(*letter)
                .is_some_and(|kind| Some(kind) != army.king && !reduction.contains(&kind))
        };
        if let Some(letter) = army.letters().find(is_unranked)
            && options.aftermath == Aftermath::Reduced
        {
            let why = format!("`reduction` must give the piece `{letter}` a place");
            let error = RuleFileError::new("options.reduction", why);
            return Err(error.or("options.pieces").or("options.aftermath"));
        }
        Ok(Self { aftermath: options.aftermath, reduction })
    }

    fn recoil(
        &self,
        rules: &Chess,
        after: &mut State,
        cell: Cell,
        piece: Piece,
    ) -> Result<(), Violation> {
        match (self.aftermath, Some(piece.kind()) == rules.army.king) {
            (Aftermath::Unchanged, _) | (Aftermath::Reduced, true) => {}
            (Aftermath::Removed, true) => return Err(Violation::KingBlowsUp),
            (Aftermath::Removed, false) => _ = after.lift(cell),
            (Aftermath::Reduced, false) => {
                after.lift(cell);
                let mut ladder = self.reduction.iter().skip_while(|kind| **kind != piece.kind());
                if let Some(lower) = ladder.nth(1) {
                    after.put(cell, Piece::new(piece.colour(), *lower));
                }
            }
        }
        Ok(())
    }
}

impl Effect for Weapons {
    fn apply(
        &self,
        rules: &Chess,
        _: &State,
        mv: &Move,
        made: &mut Made,
        after: &mut State,
    ) -> Result<(), Violation> {
        let cell = mv.landing();
        let Some((weapon, piece)) = rules.weapon_of(mv).zip(after.at(cell)) else {
            return Ok(());
        };
        if !rules.options.weapons.contains(&weapon) {
            return Err(Violation::NoSuchWeapon);
        }
        let victims = match weapon {
            Weapon::MachineGun => rules.targets(after, cell, piece),
            Weapon::Grenade => {
                let is_enemy = |cell: &Cell| after.holds(*cell, piece.colour().other());
                rules.around(after, cell).filter(is_enemy).collect()
            }
        };
        if victims.is_empty() {
            return if mv.weapon.is_some() { Err(Violation::NoVictim) } else { Ok(()) };
        }
        if rules.options.firing == Firing::Alternating
            && after.last_weapon[piece.colour().index()].replace(weapon) == Some(weapon)
        {
            return Err(Violation::SameWeapon);
        }
        for victim in victims {
            made.removed.extend(after.lift(victim).map(|_| victim));
        }
        self.recoil(rules, after, cell, piece)?;
        made.waives_promotion = after.at(cell).is_none();
        Ok(())
    }
}

impl Chess {
    /// Whether pieces capture by weapons, and so move only to empty cells.
    #[inline]
    pub fn is_armed(&self) -> bool {
        !self.options.weapons.is_empty()
    }

    /// The weapon that goes off with a move, whether or not it hits.
    pub fn weapon_of(&self, mv: &Move) -> Option<Weapon> {
        let automatic = self.options.firing == Firing::Automatic;
        mv.weapon.or(self.options.weapons.first().copied().filter(|_| automatic))
    }
}
