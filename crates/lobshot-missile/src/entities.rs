//! The kinds of entity that a seeker can look for.

/// The ids in the entity registry of Minecraft 1.21.4, as PrismarineJS's minecraft-data lists them.
const MINECRAFT_KINDS: &str = "\
    acacia_boat acacia_chest_boat allay area_effect_cloud armadillo armor_stand arrow axolotl \
    bamboo_chest_raft bamboo_raft bat bee birch_boat birch_chest_boat blaze block_display bogged \
    breeze breeze_wind_charge camel cat cave_spider cherry_boat cherry_chest_boat chest_minecart \
    chicken cod command_block_minecart cow creaking creeper dark_oak_boat dark_oak_chest_boat \
    dolphin donkey dragon_fireball drowned egg elder_guardian end_crystal ender_dragon \
    ender_pearl enderman endermite evoker evoker_fangs experience_bottle experience_orb \
    eye_of_ender falling_block fireball firework_rocket fishing_bobber fox frog furnace_minecart \
    ghast giant glow_item_frame glow_squid goat guardian hoglin hopper_minecart horse husk \
    illusioner interaction iron_golem item item_display item_frame jungle_boat jungle_chest_boat \
    leash_knot lightning_bolt llama llama_spit magma_cube mangrove_boat mangrove_chest_boat \
    marker minecart mooshroom mule oak_boat oak_chest_boat ocelot ominous_item_spawner painting \
    pale_oak_boat pale_oak_chest_boat panda parrot phantom pig piglin piglin_brute pillager \
    player polar_bear potion pufferfish rabbit ravager salmon sheep shulker shulker_bullet \
    silverfish skeleton skeleton_horse slime small_fireball sniffer snow_golem snowball \
    spawner_minecart spectral_arrow spider spruce_boat spruce_chest_boat squid stray strider \
    tadpole text_display tnt tnt_minecart trader_llama trident tropical_fish turtle vex villager \
    vindicator wandering_trader warden wind_charge witch wither wither_skeleton wither_skull \
    wolf zoglin zombie zombie_horse zombie_villager zombified_piglin";

/// Minecraft's own ids mean the same with and without their namespace.
pub(crate) fn without_namespace(id: &str) -> &str {
    id.strip_prefix("minecraft:").unwrap_or(id)
}

/// Reads an entity id, or says what is wrong with it. An empty one means any living thing.
///
/// The mod throws on a character that no id may hold. It looks any other id up in a registry whose
/// default is the pig, so a misspelt `player` would send the rocket after pigs.
pub(crate) fn entity_id(text: &str) -> Result<String, String> {
    let id = text.to_ascii_lowercase();
    let plain = |part: &str| {
        let allowed = |letter: char| letter.is_ascii_alphanumeric() || "_.-".contains(letter);
        !part.is_empty() && part.chars().all(allowed)
    };
    if !id.is_empty() && !id.splitn(2, ':').all(plain) {
        return Err(format!(
            "ent= takes an entity id such as player or pig, not {text:?}"
        ));
    }
    let kind = without_namespace(&id);
    let of_another_mod = kind.len() == id.len() && id.contains(':');
    if id.is_empty() || of_another_mod || MINECRAFT_KINDS.split(' ').any(|known| known == kind) {
        return Ok(id);
    }
    let nearest = MINECRAFT_KINDS
        .split(' ')
        .map(|known| (strsim::osa_distance(kind, known), known))
        .min()
        .filter(|(edits, _)| *edits <= kind.len().div_ceil(4));
    let advice = match nearest {
        Some((_, known)) => format!("Did you mean {known}?"),
        None => "Write player for any player, and another mod's entity as namespace:id".into(),
    };
    Err(format!(
        "a seeker takes a kind of entity, not a player's name, and Minecraft has no kind {text:?}. {advice}"
    ))
}
