(ns triloop.cli.editor
  "A line being typed, as a value. The JVM has no line editor that a program may use.

  `:before` and `:after` are the characters on each side of the cursor, the nearest first.
  `:older` and `:newer` are the history on each side of this line."
  (:require
   [clojure.string :as str]
   [triloop.support.fixtures :as fixtures]
   [triloop.support.json :as json]))

(def ^:private actions (update-keys (fixtures/read-json "keys") json/key-name))

(defn split-keys
  "Characters, and whole escape sequences."
  [typed]
  (re-seq #"(?s)\e[\[O][0-9;]*[@-~]|\r\n|." typed))

(defn create [history]
  {:before () :after () :older history :newer ()})

(defn text [{:keys [before after]}]
  (str/join (into after before)))

(defn- move [line from to]
  (if-let [character (first (line from))]
    (-> line (update from rest) (update to conj character))
    line))

(defn- recall [line from to]
  (if-let [recalled (first (line from))]
    (-> line
        (update from rest)
        (update to conj (text line))
        (assoc :before (reverse (split-keys recalled)) :after ()))
    line))

(defn- insert [line typed]
  (cond-> line (re-matches #"[\t\n\P{Cc}]" typed) (update :before conj typed)))

(defn press
  "The line after one key. Enter makes it `:entered?`, unless it is part of a paste."
  [{:keys [before after pasting? entered?] :as line} typed]
  (let [line (cond-> line entered? (-> (dissoc :entered?) (insert "\n")))]
    (case (actions typed)
      "enter" (if pasting? (insert line "\n") (assoc line :entered? true))
      "paste_start" (assoc line :pasting? true)
      "paste_end" (dissoc line :pasting?)
      "left" (move line :before :after)
      "right" (move line :after :before)
      "home" (assoc line :before () :after (into after (:before line)))
      "end" (assoc line :after () :before (into (:before line) after))
      "older" (recall line :older :newer)
      "newer" (recall line :newer :older)
      "erase" (update line :before rest)
      "delete" (update line :after rest)
      "erase_word" (update line :before #(->> % (drop-while #{" "}) (drop-while (complement #{" "}))))
      "erase_before" (assoc line :before ())
      "erase_after" (assoc line :after ())
      "delete_or_close" (if (seq (concat before after))
                          (update line :after rest)
                          (assoc line :closed? true))
      (insert line typed))))

(defn- width
  "Never too little: any character beyond the alphabets may be a wide one."
  [character]
  (if (< (int (first character)) 0x1100) 1 2))

(defn- fitting [characters room]
  (take (count (take-while #(<= % room) (reductions + (map width characters)))) characters))

(defn view
  "As much as fits in one row, on each side of the cursor."
  [{:keys [before after]} room]
  (let [left (fitting before (- room (min 10 (count (take 10 after)))))
        right (fitting after (- room (reduce + (map width left))))]
    (for [side [(reverse left) right]]
      (str/escape (str/join side) {\newline "¶" \tab " "}))))
