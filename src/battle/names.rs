//! What the built-in pilots are called.

use crate::math::hash;

const SURNAMES: [&str; 61] = [
    "Abacus", "Arrears", "Bailiff", "Ballast", "Barter", "Bursar", "Cartel", "Chattel", "Cheque", "Coupon", "Dowry",
    "Drachma", "Ducat", "Escrow", "Farthing", "Fiscal", "Florin", "Forfeit", "Franc", "Gild", "Grift", "Groat",
    "Guinea", "Haggle", "Hedge", "Hock", "Ingot", "Kopeck", "Lease", "Ledger", "Levy", "Lien", "Lucre", "Markup",
    "Mint", "Moidore", "Nickel", "Obol", "Outlay", "Pawn", "Pension", "Peseta", "Pittance", "Quid", "Quota", "Rebate",
    "Remit", "Rouble", "Scrip", "Sequin", "Shilling", "Sterling", "Stipend", "Surety", "Tally", "Tender", "Thaler",
    "Tithe", "Usance", "Voucher", "Zloty",
];
const INITIALS: &[u8; 20] = b"ABCDEFGHJKLMNOPRSTVW";

/// The first 61 numbers of a battle have different surnames, and the first 1,220 different names.
pub fn pilot_name(seed: u64, number: u32) -> String {
    // The count of surnames is prime, so any stride visits them all.
    let [start, stride] = [0, 1].map(|it| hash(seed as u32, it, 0) as usize % 6000);
    let (number, count) = (number as usize % 100_000, SURNAMES.len());
    let surname = SURNAMES[(start + number * (1 + stride % (count - 1))) % count];
    format!("{}. {surname}", char::from(INITIALS[(start + 7 * number) % INITIALS.len()]))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    #[test]
    fn no_two_pilots_of_a_large_battle_share_a_name() {
        for seed in 0..20 {
            assert_eq!((0..1220).map(|it| super::pilot_name(seed, it)).collect::<BTreeSet<_>>().len(), 1220);
        }
    }
}
