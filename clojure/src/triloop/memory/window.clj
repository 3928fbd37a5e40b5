(ns triloop.memory.window
  "Which messages are sent. A turn goes whole, and so does a call with its results.

  A window is the turns from `:first_turn` on, then the current one without its `:skipped_steps`."
  (:require
   [triloop.memory.tokens :as tokens]))

(defn- shown [drop-tool-steps? turn]
  (if drop-tool-steps? [(first turn) (peek turn)] turn))

(defn- steps
  "Each assistant message with its results."
  [turn]
  (->> (rest turn) (partition-by :role) (partition 2) (map (partial apply concat))))

(defn- skipping [turn skipped]
  (if (pos? skipped) (apply concat (take 1 turn) (drop skipped (steps turn))) turn))

(defn messages
  "Those of the window, after the `first-messages`."
  [first-messages {:keys [history turn window]}]
  (-> first-messages
      (into (mapcat (partial shown (:drop_tool_steps window))) (subvec history (:first_turn window)))
      (into (skipping turn (:skipped_steps window)))))

(defn- how-many-fit [room sizes]
  (count (take-while #(<= % room) (rest (reductions + 0 sizes)))))

(defn fit
  "The largest window within the limits. `frame` is the request with no history in it."
  [{:keys [history turn] :as conversation} frame floor config]
  (let [{:keys [history_messages drop_tool_steps]} config
        allowed-turns (subvec history (min floor (count history)))
        newest-first (map (partial shown drop_tool_steps) (rseq allowed-turns))
        slots (some-> history_messages (- (count (:examples config)) (count turn)))
        room (some-> (tokens/allowed conversation config)
                     (- (tokens/in-request frame) (tokens/in-all turn)))
        kept (cond-> (count allowed-turns)
               slots (min (how-many-fit slots (map count newest-first)))
               room (min (how-many-fit room (map tokens/in-all newest-first))))
        rooms (when room (reductions + room (map tokens/in-all (steps turn))))]
    {:first_turn (- (count history) kept)
     :skipped_steps (count (take-while neg? (drop-last 2 rooms)))
     :drop_tool_steps drop_tool_steps}))

(defn smaller
  "Without half of the earlier turns, or else without one more step. The last step stays."
  [{:keys [history turn window]}]
  (let [turns (- (count history) (:first_turn window))]
    (cond
      (pos? turns) (update window :first_turn + (quot (inc turns) 2))
      (< (inc (:skipped_steps window)) (count (steps turn))) (update window :skipped_steps inc))))
