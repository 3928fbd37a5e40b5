(ns triloop.storage.store
  "A conversation's file: read before each turn, and one line longer after it."
  (:require
   [triloop.storage.journal :as journal]
   [triloop.storage.lock :as lock]
   [triloop.storage.vector-file :as vector-file]
   [triloop.support.history :as history]
   [triloop.support.json :as json]))

(defn- sound? [{:keys [messages paused] :as record}]
  (and (= 1 (count (dissoc record :notes)))
       (if-let [turn (or messages paused)]
         (and (nil? (history/fault-in-turns turn)) (= (history/paused? turn) (some? paused)))
         true)))

(defn- still-paused [paused {:keys [decisions] :as record}]
  (if (and decisions paused)
    (assoc-in paused [(dec (count paused)) :pause :decided] (update-keys decisions json/key-name))
    (:paused record)))

(defn- restore [conversation records]
  (assoc conversation
         :history (into [] (keep :messages) records)
         :paused (reduce still-paused nil records)
         :notes (into {} (map :notes) records)
         :news {}))

(defn record [turn notes]
  {(if (history/paused? turn) :paused :messages) turn :notes (or notes {})})

(defn- save [path append record]
  (append record)
  (when (:paused record) (journal/raise-version path)))

(defn- with-vectors [{:keys [history notes] :as conversation} path work]
  (let [[kept size] (vector-file/read-all path)
        noted? (and (empty? kept) (some #{[]} (vals notes)))
        after (work (assoc conversation :vectors (if noted? (vector-file/noted path history) kept)))]
    (some->> (:vectors after) (remove (comp kept key)) seq (vector-file/append path size))
    after))

(defn with-file
  "Calls `work` with the conversation up to date, and the function that adds a record.
  Throws bad input if the file is damaged, in use or unwritable. With no path, nothing is kept."
  [conversation path work]
  (if path
    (lock/with-lock path
      #(let [stored (journal/read-journal path "conversation"
                                          :sound? sound? :shorten vector-file/without-noted)]
         (journal/appending stored
           (fn [append]
             (with-vectors (restore conversation (:records stored)) path
               (fn [conversation] (work conversation (partial save path append))))))))
    (work conversation (constantly nil))))
