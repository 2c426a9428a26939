//! Capturing from the cell that a piece has moved to, and what then becomes of the piece.

use super::pieces::Piece;
use super::{Chess, Move, State, Violation};
use crate::board::Cell;
use crate::games::chess::options::{Aftermath, Firing, Weapon};

impl Chess {
    /// The weapon that goes off with a move, whether or not it hits.
    pub fn weapon_of(&self, mv: &Move) -> Option<Weapon> {
        let automatic = self.options.firing == Firing::Automatic;
        mv.weapon.or(self.options.weapons.first().copied().filter(|_| automatic))
    }

    /// Fires after the piece has moved, and says whether anything was hit.
    pub(super) fn fire(&self, next: &mut State, mv: &Move) -> Result<bool, Violation> {
        let cell = mv.landing();
        let Some((weapon, piece)) = self.weapon_of(mv).zip(next.at(cell)) else {
            return Ok(false);
        };
        if !self.options.weapons.contains(&weapon) {
            return Err(Violation::NoSuchWeapon);
        }
        let victims = match weapon {
            Weapon::MachineGun => self.targets(next, cell, piece),
            Weapon::Grenade => {
                let around =
                    self.army.around.iter().flat_map(|link| self.ride(next, cell, *link, 1));
                around.filter(|cell| next.holds(*cell, piece.colour().other())).collect()
            }
        };
        if victims.is_empty() {
            return if mv.weapon.is_some() { Err(Violation::NoVictim) } else { Ok(false) };
        }
        if self.options.firing == Firing::Alternating
            && next.last_weapon[piece.colour().index()].replace(weapon) == Some(weapon)
        {
            return Err(Violation::SameWeapon);
        }
        for victim in victims {
            next.lift(victim);
        }
        self.aftermath(next, cell, piece).map(|()| true)
    }

    fn aftermath(&self, next: &mut State, cell: Cell, piece: Piece) -> Result<(), Violation> {
        match (self.options.aftermath, Some(piece.kind()) == self.army.king) {
            (Aftermath::Unchanged, _) | (Aftermath::Reduced, true) => {}
            (Aftermath::Removed, true) => return Err(Violation::KingBlowsUp),
            (Aftermath::Removed, false) => _ = next.lift(cell),
            (Aftermath::Reduced, false) => {
                next.lift(cell);
                let mut ladder = self.reduction.iter().skip_while(|kind| **kind != piece.kind());
                if let Some(lower) = ladder.nth(1) {
                    next.put(cell, Piece::new(piece.colour(), *lower));
                }
            }
        }
        Ok(())
    }
}
