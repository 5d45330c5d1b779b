// What each landscape is made of. Its two main colours come with the circuit.

/** @import { Circuit } from "../../../types/carts" */
/** @import { Prop } from "./props.js" */

/**
 * @typedef {object} Landscape
 * @property {string} road
 * @property {[colour: string, reach: number][]} verges Bands along the road, the widest first.
 * @property {[colour: string, reach: number][]} [infield] Bands inside the loop, from its middle out to the road.
 * @property {Prop[]} landmarks One stands by each bend, in order.
 * @property {Prop} [centre] It stands where the loop has the most room.
 * @property {Prop[]} scatter
 * @property {number} density From 0 to 1.
 * @property {{ from: number, outside: boolean, props: Prop[] }} [water] It begins this far from the road.
 * @property {boolean} [fields] The patches are ploughed fields.
 * @property {string} hills
 * @property {Prop[]} skyline
 */

const FAR = 99;

/** @type {Record<Circuit["scenery"], Landscape>} */
export const LANDSCAPES = {
  millpond: {
    road: "#8a7460",
    verges: [["#d9c48f", 1.12]],
    infield: [["#58abd0", FAR], ["#74c0de", 2.9], ["#e2d3a0", 2.15], ["#8cc269", 1.95]],
    landmarks: ["watermill", "cottage", "tent"],
    scatter: ["oak", "oak", "appleTree", "flowers", "flowers", "reeds", "sheep"],
    density: 0.5,
    water: { from: 2.5, outside: false, props: ["duck", "duck", "lily"] },
    hills: "#6fa762",
    skyline: ["oak", "oak", "cottage", "appleTree"],
  },
  market: {
    road: "#77706e",
    verges: [["#a8957a", 1.42], ["#e8d9bb", 1.36]],
    landmarks: ["clockTower", "tent", "greenStall"],
    centre: "marketHall",
    scatter: ["redHouse", "blueHouse", "redStall", "greenStall", "lamp", "crates", "cottage", "oak"],
    density: 0.75,
    hills: "#b39c82",
    skyline: ["redHouse", "blueHouse", "clockTower", "redHouse", "blueHouse"],
  },
  common: {
    road: "#94795a",
    verges: [["#e0d09a", 1.15]],
    landmarks: ["windmill", "cottage", "tent"],
    centre: "windmill",
    scatter: ["gorse", "gorse", "heather", "heather", "sheep", "sheep", "rock"],
    density: 0.55,
    hills: "#9b8aa6",
    skyline: ["gorse", "windmill", "heather", "sheep", "gorse"],
  },
  kilns: {
    road: "#62554f",
    verges: [["#e3b78b", 1.2]],
    landmarks: ["kiln", "chimney", "chimney", "kiln"],
    centre: "kiln",
    scatter: ["kiln", "terrace", "pots", "pots", "coal", "autumnTree", "scrub"],
    density: 0.45,
    hills: "#a06a52",
    skyline: ["kiln", "chimney", "terrace", "terrace"],
  },
  pinewood: {
    road: "#86694c",
    verges: [["#7fb06a", 1.6], ["#bfa374", 1.1]],
    landmarks: ["logs", "autumnTree", "toadstool", "cabin", "cabin"],
    scatter: ["pine", "pine", "pine", "larch", "larch", "toadstool"],
    density: 0.95,
    hills: "#3f7658",
    skyline: ["pine", "larch", "pine"],
  },
  harbour: {
    road: "#6f7078",
    verges: [["#8fcfdf", 2.35], ["#6f6252", 2.08], ["#d6c7a8", 2]],
    landmarks: ["lighthouse", "blueHouse", "crane", "crates", "redHouse", "redStall"],
    centre: "redBoat",
    scatter: ["crates", "lamp"],
    density: 0.45,
    water: { from: 2.2, outside: true, props: ["wave", "wave", "wave", "wave", "buoy", "redBoat", "blueBoat"] },
    hills: "#4a92b3",
    skyline: ["redBoat", "wave", "wave", "lighthouse", "wave", "blueBoat"],
  },
  quarry: {
    road: "#8c573d",
    verges: [["#efe4cd", 1.2]],
    infield: [["#58bdb4", FAR], ["#5f5b5e", 3.9], ["#827d7c", 3.7], ["#6b6667", 3], ["#9a948f", 2.8], ["#7f7976", 2.1], ["#b3ada6", 1.9]],
    landmarks: ["cabin", "slate", "crane", "wagon"],
    scatter: ["rock", "slate", "slate", "wagon", "scrub", "rock"],
    density: 0.4,
    water: { from: 4.3, outside: false, props: ["wave"] },
    hills: "#8b8890",
    skyline: ["slate", "crane", "rock", "slate"],
  },
  saltflats: {
    road: "#8f6c52",
    verges: [["#ffffff", 1.25]],
    infield: [["#f0b5bb", FAR], ["#ffffff", 2.2], ["#f2e6cf", 2]],
    landmarks: ["waterTower", "tent"],
    scatter: ["saltHeap", "saltHeap", "cactus", "scrub"],
    density: 0.3,
    water: { from: 2.5, outside: false, props: ["saltHeap", "wave"] },
    hills: "#d9a98f",
    skyline: ["cactus", "saltHeap", "saltHeap", "waterTower"],
  },
  snow: {
    road: "#75808f",
    verges: [["#bfd3e6", 1.3], ["#ffffff", 1.2]],
    landmarks: ["chalet", "snowman", "snowyRock", "mountain", "chalet"],
    centre: "mountain",
    scatter: ["snowyPine", "snowyPine", "snowyPine", "snowyPine", "snowyRock"],
    density: 0.55,
    hills: "#c3d3e6",
    skyline: ["mountain", "snowyPine", "mountain"],
  },
  farmland: {
    road: "#857361",
    verges: [["#5f9a4f", 1.5], ["#a3c566", 1.34], ["#dccb98", 1.08]],
    landmarks: ["cottage", "waterTower", "clockTower", "barn", "windmill", "redHouse"],
    centre: "barn",
    scatter: ["haystack", "cow", "cow", "oak", "appleTree", "sheep"],
    density: 0.35,
    fields: true,
    hills: "#86ad5c",
    skyline: ["oak", "barn", "haystack", "oak", "clockTower"],
  },
};
