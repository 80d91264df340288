// What the hall sends, as far as the scripts read it. `docs/protocol.md` and `docs/http-api.md` describe the whole.

type BoardGame = "o_an_quan" | "caro" | "co_tuong";
type Game = "nhat_thoc" | BoardGame;
type Settings = Record<string, string | number | boolean | null>;
type OfferKind = "draw" | "takeback" | "rematch";

interface Refusal { code: string; message: string; retry_after?: number }
interface HallInfo { id: string; name: string; registration: string; guests: string; readers: string }
interface Player { name: string; status: string; points: number; guest?: boolean }
interface Seat { name: string; connected: boolean; computer?: number; sits_out?: boolean; ready?: boolean; claimable_in_ms?: number }
interface Room {
  code: string; game: Game; host: string; phase: string; settings: Settings; players: Seat[]; quick: boolean;
  queued?: string[]; unranked?: string; contest?: number; chat_off?: boolean;
}
interface ListedRoom { code: string; game: Game; settings: Settings; names: string[]; seated: number; playing: boolean; locked?: boolean }
interface Invitation { invite: string; from: string; game: Game; settings: Settings }
interface ContestCall { contest: number; name: string; busy: boolean; ends_in_ms: number }
interface ChatLine { channel: string; from: string; text: string }
interface Offer { kind: OfferKind; from: string }
interface Deal { grains: number[]; places: [number, number][] }
interface Progress { name: string; sorted: number; time_ms?: number }
interface Placing {
  name: string; outcome: string; points: number; left: boolean; computer?: number; sorted?: number; place?: number;
  time_ms?: number; score?: number; rating?: { before: number; after: number };
}
interface Result { type: "result"; match: string; game: Game; reason: string; ranked: boolean; players: Placing[] }
interface Voided { type: "voided"; match: string; reason: string }
interface Turn {
  to_move: string; clocks: { name: string; ms: number }[] | null; clock_starts_in_ms?: number; claimable_in_ms?: number;
}

interface Stones { pits: number[]; mandarins: number[]; scores: [number, number] }
interface Step extends Stones { step: string; pit: number | null; hand: number; ms: number }
/** Each game has its own of the fields after `end`. */
interface View extends Stones {
  ply: number; legal: string[]; last: { move: string; name: string; steps?: Step[] } | null; end: string | null;
  rows: string[]; line: [string, string] | null;
  fen: string; check: string | null; repetition: { loser?: string; chased?: string | null } | null;
}

type HallEvent =
  | ({ type: "room" } & Room)
  | { type: "left"; code: string; kicked?: boolean }
  | { type: "rooms"; rooms: ListedRoom[] }
  | { type: "players"; players: Player[] }
  | ({ type: "invited" } & Invitation)
  | { type: "invite_ended"; invite: string; name: string; reason: string }
  | ({ type: "chat" } & ChatLine)
  | { type: "notice"; from: string; text: string }
  | ({ type: "contest_call" } & ContestCall)
  | ({ type: "deal"; match: string; sorted: number[]; starts_in_ms: number; ends_in_ms: number } & Deal)
  | { type: "progress"; players: Progress[] }
  | { type: "throwing"; match: string; waiting_for: string[]; ends_in_ms: number }
  | { type: "thrown"; hands: { name: string; hand: string }[] }
  | ({ type: "position"; match: string; first: string; paused: boolean } & Turn)
  | ({ type: "moved" } & Turn)
  | ({ type: "view" } & View)
  | ({ type: "offered" } & Offer)
  | ({ type: "offer_ended"; declined: boolean } & Offer)
  | Result
  | Voided
  | { type: "result_delayed" | "stopping" | "replaced" | "signed_out" | "banned" };

interface Welcome { player: Player; chat: boolean; code?: string }

interface ContestSummary {
  id: number; name: string; game: Game; format: string; status: string; entrants: number; round: number; planned_rounds: number;
}
interface Pairing { first: string; second: string | null; scores: [number, number] | null; room: string | null }
interface Contest extends ContestSummary {
  settings: Settings; applicants: string[]; auto_rounds: boolean;
  rounds: { finished: boolean; pairings: Pairing[]; heats?: { room: string | null }[] }[];
  standings: { rank: number; name: string; score: number; state: string }[];
}
interface Leaderboard { entries: { rank: number; name: string; points: number }[] }

/** A part of a Fluent message, as `assets/words` has it. */
type Part = string | { variable: string; variants?: Record<string, Part[]> };
