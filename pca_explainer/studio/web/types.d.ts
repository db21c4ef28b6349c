// What the server sends. Each is made by the Python module that its comment names.

/** A key of lesson.toml, such as ["words", "idea", "beats", "sweep", "say"]. */
type Place = (string | number)[];
/** A new value for a key. With null, the key is removed. */
type Edit = [Place, any];
type Change = { place: Place; was: any; value: any };
type Values = Record<string, string>;

/** replies.py */
type Problem = { message: string; place?: Place; questions?: boolean };

/** routes.py */
type Saved = { file: string; path: string; content: any; version: string; problem?: Problem };

/** forms.py */
type Field = {
  key: string;
  kind: "text" | "lines" | "number" | "list" | "switch" | "choice" | "choice or text" | "file";
  title: string;
  help?: string;
  lines?: number;
  default?: any;
  choices?: { value: any; title: string }[];
};

/** start.py */
type Start = {
  folder: string;
  opening: Values;
  saved: { lesson: string; file: string; title?: string; table: string; changed: number }[];
  chapters: { id: string; title: string; summary: string; seconds: number; core: boolean }[];
  courses: { id: string; title: string; about: string; chapters: string[] }[];
  forms: Record<string, Field[]>;
};

/** story.py */
type Story = {
  title: string;
  chapters: Chapter[];
  names: [string, string][];
  voices: Field["choices"];
  notes: string[];
};
type Chapter = {
  id: string;
  title: string;
  originalTitle: string;
  seconds: number;
  beats: Beat[];
  questions: Question[];
  /** Edits to beats that are not true of the table as it is now read. */
  unused: { headline: string; words: string }[];
};
type Beat = {
  id: string;
  place: Place;
  after: string;
  values: Values;
  /** A spare one is left out of the short story. */
  state: "plays" | "cut" | "spare";
  /** A teacher's own slide has neither of these. */
  original?: { headline: string; say: string };
  putBack?: Edit[];
};
type Question = {
  id: string;
  place: Place;
  after: string;
  ask: string;
  choices: { text: string; why: string }[];
  answer: number;
  own: boolean;
  state: "plays" | "cut";
};

/** pictures.py */
type Picture = { address: string; faults: string[]; labels: Label[] };
type Label = { place: Place; original: string; values: Values; box: number[] };

/** outputs.py */
type Outputs = {
  job?: {
    id: string;
    files: string[];
    size: number;
    kind: string;
    state: string;
    stage: string;
    done?: number;
    notes: string[];
    problem: string;
  };
  folder: string;
  video?: {
    isCurrent: boolean;
    seconds: number;
    height: number;
    narrated: boolean;
    lacksVoice: boolean;
    poster: string;
    digest: string;
  };
  disclosure: string[];
  exports: Export[];
};
type Export = {
  kind: string;
  title: string;
  where: string;
  files: { name: string; address: string; warning: string }[];
};

// What the page is drawn from: see dom.js.

type Props = Record<string, any>;
type View = { selector: string; props: Props; children: Child[] };
type Child = View | string | false | null | undefined | 0 | Child[];

/** table/summary.py */
type Summary = {
  questions: { evidence: string; answers: { words: string; edits: Edit[] }[] }[];
  leftOut: { count: string; why: string; first: number }[];
  sheets: string[];
  sheet?: number;
  isTurned?: boolean;
  /** The options that name rows and columns, and so hold for one layout only. */
  ofThisLayout: string[];
  problem?: string;
  reading?: {
    size: string;
    isStandardised: boolean;
    transform: string;
    hasNames: boolean;
    showsNames: boolean;
    shown: string[];
    offers: { name: string; words: string; edits: Edit[] }[];
    account: string;
    map: SketchMap;
  };
};

/** table/sketch_map.py */
type SketchMap = {
  points: [number, number][];
  colours: string[];
  markers: string[];
  key: { name: string; colour: string; marker: string }[];
  axes: string[];
  shares: number[];
  held: string[];
  all: number;
};

/** table/grid.py */
type Grid = {
  rows: Pages;
  columns: Pages;
  headings: { name: string; role: string; why: string; cells: string[]; wrong: number[] }[];
  lines: { place: number; why: string; isFixed: boolean }[];
};
type Pages = { first: number; step: number; all: number };
