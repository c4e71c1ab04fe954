// Generated from the Rust types by `cargo xtask schema`. Do not edit.

/** A point or a vector in an answer. In a 2D game z is 0. */
export type Vector = [x: number, y: number, z: number];

/** Something that has happened. Ships are counted from the player's, which is 0, through the other friends to the enemies; parts as their `Design`(crate::Design) has them. */
export type BattleEvent = { kind: "fired"; ship: number; turret: number; position: Vector; velocity: Vector } | { kind: "splash"; by: number; position: Vector } | { kind: "hit"; by: number; ship: number; part: number; position: Vector; blow: Blow; damage: number; wrecks: boolean; ignites: boolean; floods: boolean } | { kind: "sinking"; ship: number };

/** One moment of a battle; see `Battle::view`. */
export interface BattleView {
  /** Seconds since the start. */
  time: number;
  /** How it has ended, if it has. */
  outcome: Outcome | null;
  /** What the player should do now, if anything. */
  prompt: Prompt | null;
  /** The shells that the player has fired. */
  fired: number;
  /** Those of them that struck an enemy. */
  hits: number;
  /** Counted as in `Event`(crate::Event). */
  ships: ShipView[];
  /** Those in the air. */
  shells: Shell[];
}

/** How well a shell struck. */
export type Blow = "ricochet" | "dent" | "pierce";

/** A class with what follows from it. */
export interface Design {
  /** What players are told it is, such as "cruiser". */
  kind: string;
  /** In metres. */
  length: number;
  /** The greatest width, in metres. */
  beam: number;
  /** Metres above the water. */
  deck_height: number;
  /** In metres a second. */
  top_speed: number;
  /** Degrees a second, at top speed and full rudder. */
  turn_rate_deg: number;
  /** The damage that sinks it. */
  strength: number;
  /** The damage that wrecks a turret. Other parts are measured by it. */
  part_strength: number;
  /** The `pierce` that a square hit on its side needs. */
  armour: number;
  /** The distance that its captain likes to fight at, in metres. */
  fighting_range: number;
  /** The gun of every turret. */
  gun: GunData;
  /** From bow to stern. */
  turrets: TurretPlace[];
  /** The tower that it is steered from. */
  bridge: House;
  /** From bow to stern. */
  funnels: House[];
  /** The turrets in the class's order, the hull from stern to bow, the bridge, and the funnels. */
  parts: Part[];
  /** How far its guns reach, in metres. */
  gun_range: number;
}

/** How well enemies aim, which each battle sets in its `Scatter`. Nothing else changes. */
export type Difficulty = "easy" | "normal" | "hard";

/** A turret's rest direction. */
export type Facing = "fore" | "aft";

/** A class's gun. */
export interface GunData {
  /** The shell's, in metres a second. */
  speed: number;
  /** Of a shell that pierces. */
  damage: number;
  /** The armour that a square hit goes through. */
  pierce: number;
  /** From pivot to muzzle, in metres. */
  barrel: number;
  /** The turret's width, in metres. */
  size: number;
  /** Degrees a second. */
  traverse_rate_deg: number;
  /** Degrees a second. */
  elevation_rate_deg: number;
}

/** Something that stands on the deck, on the centre line. */
export interface House {
  /** Metres forward of the middle. */
  at: number;
  /** Length, height and width, in metres. */
  size: Vector;
}

/** What the player can tell their ship. */
export type Order = { throttle: number } | { rudder: number } | { target: number } | "next_target" | { lob: boolean } | "fire";

/** How a battle has ended. */
export type Outcome = "victory" | "defeat";

/** A box that shells can hit, in the ship's axes. */
export interface Part {
  /** What it is. */
  kind: PartKind;
  /** Its least corner, in metres. */
  min: Vector;
  /** Its greatest corner, in metres. */
  max: Vector;
}

/** What a part does for its ship. */
export type PartKind = "turret" | "hull" | "engine" | "rudder" | "bridge" | "funnel";

/** A part of a ship at one moment. */
export interface PartView {
  /** From 1 down to 0, which is wrecked. */
  health: number;
  /** Whether it is on fire. */
  is_burning: boolean;
}

/** The one thing that would help the player most now; see `Battle::prompt`. */
export interface Prompt {
  /** In the player's words. */
  text: string;
  /** The order that follows it, unless it only asks for patience. The rudder is held for as long as the prompt asks for it. */
  order: Order | null;
}

/** The scatter of the enemies' guns at each difficulty, in degrees. */
export interface Scatter {
  /** On Easy. */
  easy: number;
  /** On Normal. */
  normal: number;
  /** On Hard. */
  hard: number;
}

/** How a battle begins. */
export interface Scenario {
  /** For programs and links. */
  name: string;
  /** For players. */
  title: string;
  /** One sentence for a menu. */
  summary: string;
  /** The first is the player's. */
  friends: Start[];
  /** The ships to sink. */
  enemies: Start[];
  /** How well they aim. */
  scatter_deg: Scatter;
}

/** A shell at one moment. */
export interface Shell {
  /** The ship that fired it. */
  by: number;
  /** Where it is. */
  position: Vector;
  /** In metres a second. */
  velocity: Vector;
  /** Seconds since it was fired. */
  age: number;
}

/** A ship at one moment. */
export interface ShipView {
  /** Its own name. */
  name: string;
  /** Whether it is on the player's side. */
  is_friend: boolean;
  /** The middle of its waterline. */
  position: Vector;
  /** From its axes to the world's. */
  rotation: [number, number, number, number];
  /** Degrees anticlockwise from east. */
  yaw_deg: number;
  /** In metres a second; negative astern. */
  speed: number;
  /** As last ordered. */
  throttle: number;
  /** As last ordered. */
  rudder: number;
  /** Metres from the player's ship. */
  distance: number;
  /** The ship that its guns are laid on. */
  target: number | null;
  /** Whether its guns use the high arc. */
  lobs: boolean;
  /** The share of its strength that is left. It sinks at 0. */
  hull: number;
  /** It sinks at 1. */
  flooding: number;
  /** From 0, afloat, to 1, gone. */
  sinking: number;
  /** In its design's order. */
  parts: PartView[];
  /** In its design's order. */
  turrets: Turret[];
}

/** A ship at the start of a battle. */
export interface Start {
  /** The ship's own name. */
  name: string;
  /** One of the catalogue's classes. */
  class: string;
  /** Metres east and north. */
  at: [number, number];
  /** Degrees clockwise from north. */
  course_deg: number;
}

/** A turret at one moment. */
export interface Turret {
  /** The [name](lobshot::TurretState::name) of its state, or `"wrecked"`. */
  state: "idle" | "out_of_range" | "gave_up" | "cannot_bear" | "reloading" | "turning" | "ready" | "wrecked";
  /** Degrees anticlockwise from its rest direction. */
  yaw_deg: number;
  /** Degrees above the deck. */
  pitch_deg: number;
  /** From 0 to 1, which is loaded. */
  reload: number;
  /** The seconds that a shell fired now would fly, if it can bear. */
  flight_time: number | null;
}

/** A turret on the centre line. */
export interface TurretPlace {
  /** The pivot: metres forward of the middle, and above the water. */
  at: [number, number];
  /** Where it points at rest. */
  facing: Facing;
}
