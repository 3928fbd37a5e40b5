(ns triloop.support.schema.syntax
  "Reads a `pattern`, in the subset of ECMAScript's syntax that the three agents share.

  A reader takes tokens, and gives a piece and the tokens left, or nil outside the subset."
  (:require
   [triloop.support.fixtures :as fixtures :refer [limits]]
   [triloop.support.text :as text]))

(def ^:private syntax (fixtures/read-json "regex"))

(def ^:private unit-pattern (re-pattern (str "(?s)" (:unit syntax))))

(def ^:private token-pattern (re-pattern (str "(?s)" (:token syntax) "|" (:unit syntax))))

(defn- look-up [table unit]
  (get-in syntax [table (keyword unit)]))

(defn- matching
  "A test of one code point. On a single character, Java's own engine cannot run long."
  [regex]
  (let [compiled (re-pattern regex)]
    #(re-matches compiled (Character/toString (int %)))))

(defn- code [^String unit]
  (cond
    (look-up :controls unit) (look-up :controls unit)
    (re-matches #"\\[ux].+" unit) (Long/parseLong (subs unit 2) 16)
    (re-matches #"[^\\]|\\[^A-Za-z0-9]" unit) (.codePointBefore unit (count unit))))

(defn- between [from to]
  (let [low (code from)
        high (code to)]
    (when (and low high) #(<= low % high))))

(declare char-class)

(defn- member [unit]
  (or (some-> (look-up :classes unit) char-class)
      (when-let [category (look-up :categories unit)] (matching (str "\\p{" category "}")))
      (between unit unit)))

(defn- members [[from dash to :as units]]
  (when from
    (if-let [span (and to (= "-" dash) (between from to))]
      (cons span (members (drop 3 units)))
      (cons (member from) (members (rest units))))))

(defn- char-class [token]
  (let [[_ negated inside] (re-matches #"(?s)\[(\^)?(.*)\]" token)
        tests (members (re-seq unit-pattern inside))]
    (when (every? some? tests)
      (cond-> (apply some-fn tests) negated complement))))

(def ^:private word? (matching "\\w"))

(defn- edge? [text at]
  (= 1 (count (filter word? (keep #(get text %) [(dec at) at])))))

(def ^:private anchors
  {"^" (fn [_text at] (zero? at))
   "$" (fn [text at] (= at (count text)))
   "\\b" edge?
   "\\B" (complement edge?)})

(defn- single [token]
  (cond
    (anchors token) [:anchor (anchors token)]
    (re-matches #"\[|[*+?{].*" token) nil
    (= "." token) [:char (char-class (:any syntax))]
    :else (some->> (if (= \[ (first token)) (char-class token) (member token)) (vector :char))))

(defn- counted [[piece [token & more :as tokens]]]
  (let [[match sign least comma most] (re-matches #"([*+?])\??|\{(\d+)(,)?(\d*)\}\??" (str token))]
    (cond
      (not match) [piece tokens]
      sign [(into [:repeat piece] (look-up :counts sign)) more]
      :else [[:repeat piece (parse-long least) (parse-long (if comma most least))] more])))

(declare either)

(defn- group [opening tokens depth]
  (let [[inner [closing & more]] (when (< depth (:pattern_depth limits)) (either tokens (inc depth)))]
    (when closing
      [(case opening "(?=" [:ahead inner true] "(?!" [:ahead inner false] inner) more])))

(defn- either
  "Reads up to a closing bracket, or to the end."
  [tokens depth]
  (loop [branches []
         branch []
         [token & more :as tokens] tokens]
    (case token
      (nil ")") [[:either (conj branches branch)] tokens]
      "|" (recur (conj branches branch) [] more)
      (when-let [[piece more] (if (= \( (first token))
                                (some-> (group token more depth) counted)
                                (some-> (single token) (vector more) counted))]
        (recur branches (conj branch piece) more)))))

(defn parse
  "Nil if the pattern is outside the subset."
  [source]
  (when (<= (text/length source) (:pattern_chars limits))
    (let [[pattern left] (either (re-seq token-pattern source) 0)]
      (when (empty? left) pattern))))
