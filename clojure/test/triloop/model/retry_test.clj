(ns triloop.model.retry-test
  (:require
   [clojure.test :refer [deftest is]]
   [triloop.model.retry :as retry]))

(deftest waits-double-up-to-the-cap-with-jitter
  (let [waits (fn [luck] (map #(retry/wait-ms {:retry_base_s 2} {} % luck) (range 6)))]
    (is (= [2000 4000 8000 16000 30000 30000] (waits 0)))
    (is (= [1500 3000 6000 12000 22500 22500] (waits 1)))))
