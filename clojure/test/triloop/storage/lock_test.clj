(ns triloop.storage.lock-test
  (:require
   [clojure.java.io :as io]
   [clojure.test :refer [deftest is]]
   [triloop.storage.lock :as lock]))

(deftest a-lock-with-our-own-id-is-not-stale-while-another-thread-holds-it
  (let [path (io/file (System/getProperty "java.io.tmpdir") (str "triloop-" (random-uuid)))
        waiter (delay (future (lock/with-lock path (constantly :mine))))]
    (lock/with-lock path #(is (= :waiting (deref @waiter 200 :waiting))))
    (is (= :mine (deref @waiter 5000 :waiting)))))
