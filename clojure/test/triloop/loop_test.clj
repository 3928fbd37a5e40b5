(ns triloop.loop-test
  (:require
   [clojure.test :refer [deftest is]]
   [triloop.conversation :as conversation]
   [triloop.loop :as loop]))

(def start (conversation/create "Be brief."))
(def asking {:role "assistant" :content nil :tool_calls ["…"]})
(def answer {:role "assistant" :content "5"})
(def calls {:message asking :calls [{:id "c1"}] :finish "answer" :usage {:prompt_tokens 2}})
(def done {:message answer :finish "answer" :usage {:prompt_tokens 3 :completion_tokens 1}})

(defn scripted [& replies]
  {:complete #(assoc (nth replies (:steps %)) :conversation %)
   :run (constantly {:text "5"})
   :emit (constantly nil)
   :max-steps 5})

(deftest a-call-is-answered-and-the-model-asked-again
  (let [events (atom [])
        seams (assoc (scripted calls done) :emit #(swap! events conj %))
        turn [{:role "user" :content "2+3?"}
              asking
              {:role "tool" :tool_call_id "c1" :content "5"}
              answer]]
    (is (= {:stop "answer" :answer "5" :steps 2 :error nil
            :messages (into [(:system start)] turn)
            :usage {:prompt_tokens 5 :completion_tokens 1}}
           (:result (loop/ask seams start "2+3?"))))
    (is (= turn (keep :message @events)))))

(deftest a-second-turn-starts-its-counts-afresh
  (let [first-turn (loop/ask (scripted calls done) start "2+3?")
        {:keys [steps usage messages]} (:result (loop/ask (scripted done) first-turn "Again?"))]
    (is (= [1 3 3] [steps (:prompt_tokens usage) (count messages)]))))

(deftest three-failed-steps-hand-off
  (let [seams (assoc (scripted calls calls calls) :run (constantly {:text "no" :failed? true}))
        {:keys [stop answer messages]} (:result (loop/ask seams start "2+3?"))]
    (is (= ["handoff" answer] [stop (:content (peek messages))]))))

(deftest the-step-limit-closes-the-turn
  (let [seams (assoc (scripted calls) :max-steps 1)
        {:keys [stop answer messages]} (:result (loop/ask seams start "2+3?"))]
    (is (= ["max_steps" nil "assistant"] [stop answer (:role (peek messages))]))))

(def question {:role "user" :content "2+3?"})
(def asked (first (loop/advance start [:question "2+3?"] 5)))
(def calling (first (loop/advance asked [:reply (assoc calls :conversation asked)] 5)))

(deftest a-question-is-told-and-goes-to-the-model
  (is (= [(conversation/begin start "2+3?") [[:emit question] [:complete asked]]]
         (loop/advance start [:question "2+3?"] 5))))

(deftest a-reply-with-calls-asks-to-run-them
  (doseq [[max-steps last-step?] {5 false 1 true}]
    (is (= [[:emit asking] [:run [{:id "c1"}] last-step?]]
           (second (loop/advance asked [:reply (assoc calls :conversation asked)] max-steps))))))

(deftest outcomes-answer-the-calls-and-go-to-the-model
  (let [five {:role "tool" :tool_call_id "c1" :content "5"}
        [after effects] (loop/advance calling [:outcomes [{:text "5"}]] 5)]
    (is (= [[question asking five] [[:emit five] [:complete after]]] [(:turn after) effects]))))

(deftest an-answer-ends-the-turn-and-asks-for-nothing-more
  (let [[after effects] (loop/advance asked [:reply (assoc done :conversation asked)] 5)]
    (is (= [[:emit answer]] effects))
    (is (= {:stop "answer" :answer "5" :steps 1 :error nil
            :messages [(:system start) question answer]
            :usage {:prompt_tokens 3 :completion_tokens 1}}
           (:result after)))))

(deftest an-outcome-that-stops-closes-the-turn
  (let [outcome {:text "Done." :stop {:reason "answer" :answer "5"}}]
    (is (= [[:emit {:role "tool" :tool_call_id "c1" :content "Done."}] [:emit answer]]
           (second (loop/advance calling [:outcomes [outcome]] 5))))))

(deftest a-later-question-tells-only-of-itself
  (let [[ended] (loop/advance asked [:reply (assoc done :conversation asked)] 5)
        [after effects] (loop/advance ended [:question "Again?"] 5)]
    (is (= [[:emit {:role "user" :content "Again?"}] [:complete after]] effects))))
