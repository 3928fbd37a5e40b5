(ns triloop.released-test
  "Small programs, as they were written against 0.1.0. They must go on working unchanged."
  (:require
   [clojure.java.shell :as shell]
   [clojure.string :as str]
   [clojure.test :refer [deftest is]]
   [triloop.agent :as agent]
   [triloop.conversation :as conversation]
   [triloop.loop :as loop]
   [triloop.stop :as stop]))

(def system {:role "system" :content "Be brief."})
(def question {:role "user" :content "2+3?"})
(def asking {:role "assistant" :content nil :tool_calls ["…"]})
(def answer {:role "assistant" :content "5"})
(def calls [{:id "c1" :name "add" :arguments {}}])
(def replies [{:message asking :calls calls :finish "answer" :usage {:prompt_tokens 2}}
              {:message answer :finish "answer" :usage {:completion_tokens 1}}])

(defn result-of [text]
  {:role "tool" :tool_call_id "c1" :content text})

(def assistant
  "A real agent, whose `complete` seam is a script, so that it sends nothing."
  (let [add {:name "add" :description "Adds." :parameters {} :function (constantly 5)}]
    (assoc (agent/create {:model "m" :system "Be brief." :tools []} {:tools [add]})
           :complete #(assoc (replies (:steps %)) :conversation %))))

(def result
  {:stop "answer" :answer "5" :steps 2 :error nil
   :messages [system question asking (result-of "5") answer]
   :usage {:prompt_tokens 2 :completion_tokens 1}})

(deftest an-agent-answers-and-goes-on
  (let [once (agent/ask assistant "2+3?")
        twice (agent/ask assistant once "2+3?")]
    (is (= [result result 2] [(:result once) (:result twice) (count (:history twice))]))))

(deftest a-turn-is-stepped-through-by-hand
  (let [start (conversation/begin (conversation/create "Be brief.") "2+3?")
        [_ called ran stopped ended] (iterate #(loop/step assistant %) start)]
    (is (= (assoc start :turn [question asking] :steps 1 :calls calls
                  :usage {:prompt_tokens 2 :completion_tokens 0})
           called
           (loop/think (assoc (first replies) :conversation start))))
    (is (= (assoc called :turn [question asking (result-of "5")] :calls nil :stop nil)
           ran
           (loop/act called [{:text "5"}] false)))
    (is (= {:reason "max_steps"} (:stop (loop/act called [{:text "5"}] true))))
    (is (= [{:reason "answer" :answer "5"} nil] ((juxt :stop :result) stopped)))
    (is (= result (:result ended)))
    (is (= ended (conversation/end stopped) (loop/ask assistant (:conversation assistant) "2+3?")))))

(deftest a-conversation-is-changed-by-hand
  (is (= {:system system :history [] :notes {:a 1} :news {:a 1} :usage {:prompt_tokens 2}}
         (-> (conversation/create "Be brief.")
             (conversation/note {:a 1})
             (conversation/spend {:prompt_tokens 2}))))
  (is (= {:stop "budget" :answer nil :steps 0 :messages [] :usage conversation/no-tokens :error nil}
         (conversation/result {:reason "budget"})))
  (is (= "User: 2+3?\nAssistant: 5" (conversation/gist [question answer]))))

(deftest failures-are-made-and-read
  (is (= {:stop {:reason "error" :code "tool" :message "No." :temporary? true} :usage nil}
         (stop/attempt #(throw (stop/tool-error "No." {:temporary? true})))))
  (is (= ["mine" "limit" "bad_input"]
         (map (comp :code stop/failure-of)
              [(stop/failure "mine" "No.") (stop/past-limit :facts) (stop/bad-input "No.")])))
  (is (stop/bad-input? (try (agent/ask assistant " ") (catch Exception error error)))))

(deftest the-command-line-starts-from-clojure
  (let [java (str (System/getProperty "java.home") "/bin/java")
        {:keys [exit out]} (shell/sh java "-cp" (System/getProperty "java.class.path")
                                     "clojure.main" "-m" "triloop.cli" "--version")]
    (is (= [0 true] [exit (str/starts-with? out "triloop ")]))))
