(ns triloop.agent-test
  (:require
   [clojure.string :as str]
   [clojure.test :refer [deftest is]]
   [triloop.agent :as agent])
  (:import
   (com.sun.net.httpserver HttpHandler HttpServer)
   (java.net InetAddress InetSocketAddress)))

(def hello [{:role "user" :content "Hello."} {:role "assistant" :content "Hello."}])

(defn with-server
  "Calls `f` with the settings for a server whose every answer is the key that it was sent."
  [f]
  (let [server (HttpServer/create (InetSocketAddress. (InetAddress/getByName "127.0.0.1") 0) 0)
        handler (reify HttpHandler
                  (handle [_ exchange]
                    (let [sent (.getFirst (.getRequestHeaders exchange) "Authorization")]
                      (.sendResponseHeaders exchange 200 0)
                      (spit (.getResponseBody exchange)
                            (str "{\"choices\": [{\"message\": {\"content\": \"" sent "\"}}]}")))))]
    (.createContext server "/" handler)
    (.start server)
    (try
      (f {"model" "m" "base_url" (str "http://127.0.0.1:" (.getPort (.getAddress server)))})
      (finally (.stop server 0)))))

(deftest each-agent-has-its-own-key
  (with-server
    (fn [settings]
      (doseq [api-key ["one" "two"]
              :let [assistant (agent/create settings {:api-key api-key})]]
        (is (= (str "Bearer " api-key) (:answer (:result (agent/ask assistant "Key?")))))))))

(deftest a-conversation-is-a-value-that-can-be-continued-twice
  (with-server
    (fn [settings]
      (let [assistant (agent/create settings {:api-key "k"})
            start (agent/with-messages assistant hello)
            questions #(map :content (take-nth 2 (agent/messages (agent/ask assistant start %))))]
        (is (= [["Hello." "a"] ["Hello." "b"]] (map questions ["a" "b"])))))))

(deftest a-repl-prints-no-key
  (is (not (str/includes? (pr-str (agent/create {:model "m"} {:api-key "sk-secret"})) "sk-secret"))))

(deftest a-misspelt-option-is-refused
  (is (thrown-with-msg? Exception #"aprove is not an option"
                        (agent/create {:model "m"} {:aprove identity}))))

(deftest a-history-that-a-server-would-reject-is-refused
  (is (thrown-with-msg? Exception #"messages\[0\] is out of place"
                        (agent/with-messages (agent/create {:model "m"}) (reverse hello)))))

(deftest a-listener-that-fails-loses-no-turn
  (with-server
    (fn [settings]
      (let [warnings (atom [])
            fail (fn [_] (throw (java.io.IOException. "The browser has gone.")))
            options {:api-key "k" :emit fail :warn (comp fail #(swap! warnings conj %))}]
        (is (= 2 (count (agent/messages (agent/ask (agent/create settings options) "Hello?")))))
        (is (str/includes? (first @warnings) "The browser has gone."))))))

(deftest arguments-in-the-wrong-place-are-explained
  (let [assistant (agent/create {:model "m"})]
    (doseq [arguments [[assistant "Hi" {:cancel (atom false)}]
                       [assistant nil "Hi"]
                       [assistant hello "Hi"]
                       [assistant {:question "Hi"}]
                       [(agent/with-messages assistant hello) "Hi"]]]
      (is (thrown-with-msg? Exception #"ask takes an agent" (apply agent/ask arguments))))))

(deftest a-function-among-the-settings-is-sent-to-the-option
  (is (thrown-with-msg? Exception #"in the option"
                        (agent/create {:model "m" :tools [{:name "t" :function identity}]}))))
