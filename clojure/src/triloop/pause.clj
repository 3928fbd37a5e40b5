(ns triloop.pause
  "A step that needs a person's yes can wait for it, even while no process is running.

  The last message of a paused turn has the key `:pause`, which holds all that it takes to go on."
  (:require
   [clojure.string :as str]
   [triloop.conversation :as conversation]
   [triloop.stop :as stop]
   [triloop.support.json :as json]
   [triloop.support.text :refer [say]]))

(defn- calls-in [message]
  (for [{:keys [id function]} (:tool_calls message)]
    {:id id :name (:name function) :arguments (json/decode (:arguments function))}))

(defn- mark [{:keys [conversation message calls usage]} pending]
  {:pending pending
   :broken (vec (for [[call stored] (map vector calls (calls-in message))
                      :when (not= stored (select-keys call (keys stored)))]
                  (:id call)))
   :usage (-> (conversation/spend conversation usage)
              :usage
              (select-keys (keys conversation/no-tokens)))})

(defn wrap-pause
  "Around `complete`. `pending` picks the calls of a step that need a decision."
  [complete pending max-steps]
  (fn [conversation]
    (let [reply (complete conversation)]
      (if-let [awaited (not-empty (pending (:calls reply) (<= max-steps (inc (:steps conversation)))))]
        (-> reply
            (assoc-in [:message :pause] (mark reply awaited))
            (assoc :calls [] :finish "paused"))
        reply))))

(defn decided-calls
  "All the calls of the paused step. Throws bad input unless the pending ones are decided."
  [paused decisions]
  (let [{:keys [pending broken decided]} (:pause (peek paused))
        ids (map :id pending)]
    (when (or (not pending) decided)
      (throw (stop/bad-input (say :pause.nothing))))
    (when-not (and (= (set ids) (set (keys decisions))) (every? boolean? (vals decisions)))
      (throw (stop/bad-input (say :pause.decisions {:ids (str/join ", " ids)}))))
    (vec (for [{:keys [id] :as call} (calls-in (peek paused))]
           (if (some #{id} broken)
             (assoc call :arguments nil)
             (assoc call :approved? (decisions id)))))))

(defn- unmarked [paused]
  (conj (pop paused) (dissoc (peek paused) :pause)))

(defn reopen
  "The conversation whose paused turn is the one under way again."
  [{:keys [paused] :as conversation}]
  (assoc (dissoc conversation :paused :stop :result)
         :turn (unmarked paused)
         :steps (count (filter #(= "assistant" (:role %)) paused))
         :failed-steps 0
         :usage (:usage (:pause (peek paused)))))

(defn abandoned
  "The turn, finished without running anything. It has been `:decided` only if its resumer died."
  [paused]
  (let [{:keys [pending decided]} (:pause (peek paused))
        decisions (or decided (zipmap (map :id pending) (repeat false)))
        error #(cond (false? (decisions %)) :tool.not_approved
                     decided :tool.interrupted
                     :else :tool.step_not_run)]
    (-> (unmarked paused)
        (into (for [{:keys [id]} (:tool_calls (peek paused))]
                {:role "tool" :tool_call_id id :content (json/encode {:error (say (error id))})}))
        (conj {:role "assistant" :content (say :stop.paused)}))))
