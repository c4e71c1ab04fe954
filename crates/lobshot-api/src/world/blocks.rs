//! What each block does to a shot, by its name.
//!
//! A chunk's heightmaps are the game's own word on what stops a shot from above. This list serves
//! below them, and in chunks that have none. A block that it does not know is solid.

/// The four kinds fit in two bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Block {
    Open,
    Fluid,
    Solid,
    /// A cannon that was not assembled when the world was saved. Its own shell starts inside it.
    Cannon,
}

const FLUIDS: &str = "water lava bubble_column kelp kelp_plant seagrass tall_seagrass";

/// Blocks without a collision shape, or with one too thin to count.
const OPEN: &str = "air cave_air void_air light structure_void fire soul_fire nether_portal \
    end_portal end_gateway snow powder_snow cobweb vine glow_lichen sculk_vein resin_clump ladder \
    rail lever torch tripwire tripwire_hook redstone_wire repeater comparator flower_pot grass fern \
    large_fern short_grass tall_grass short_dry_grass tall_dry_grass bush dead_bush firefly_bush \
    sweet_berry_bush rose_bush dandelion golden_dandelion poppy blue_orchid allium azure_bluet \
    oxeye_daisy cornflower lily_of_the_valley wither_rose torchflower sunflower lilac peony \
    pitcher_plant pink_petals wildflowers leaf_litter cactus_flower spore_blossom lily_pad \
    frogspawn sugar_cane wheat carrots potatoes beetroots nether_wart melon_stem pumpkin_stem \
    attached_melon_stem attached_pumpkin_stem brown_mushroom red_mushroom nether_sprouts \
    hanging_roots crimson_roots warped_roots pale_hanging_moss mangrove_propagule small_dripleaf \
    big_dripleaf_stem";

const OPEN_ENDINGS: &str = "_sapling _tulip _eyeblossom _crop _fungus _vines _vines_plant _coral \
    _fan _carpet _torch _rail _button _pressure_plate _sign _banner";

impl Block {
    pub const ALL: [Self; 4] = [Self::Open, Self::Fluid, Self::Solid, Self::Cannon];

    pub fn named(id: &str) -> Self {
        let among = |names: &str, name: &str| {
            // Most names are in no list, which a search for the text shows sooner than a split.
            names.contains(name) && names.split(' ').any(|one| one == name)
        };
        match id.split_once(':').unwrap_or(("minecraft", id)) {
            ("minecraft", name) if among(FLUIDS, name) => Self::Fluid,
            ("minecraft", name)
                if among(OPEN, name) || OPEN_ENDINGS.split(' ').any(|end| name.ends_with(end)) =>
            {
                Self::Open
            }
            ("createbigcannons", name) if name.contains("cannon") || name.contains("breech") => {
                Self::Cannon
            }
            _ => Self::Solid,
        }
    }
}
