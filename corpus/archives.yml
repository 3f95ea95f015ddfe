# The parts of GitHub repositories that we use. `python -m scripts ASSETS data.assets NAME` packs one
# as ASSETS/FOLDER/NAME.tar.xz. Paths are git's sparse-checkout patterns. The digest is the SHA-256 of
# the lines that sha256sum prints for the files, in the order of their paths.
abc-news:
  folder: real-text
  repository: https://github.com/nltk/nltk_data
  commit: 5db857e6f7df11eabb5e5665836db9ec8df07e28
  digest: edd89adb465ff2fc253da87be5bb2c73c28c47649f0cc7e3c003ada1f16d8b87
  paths:
    - /packages/corpora/abc.zip
gum:
  folder: real-text
  repository: https://github.com/amir-zeldes/gum
  commit: 72ce5ac14978a324c2fd18d49484e65292cbe316
  digest: 0448fb187c148ccbac594d6d697d2a00ee130258223aa36278280dfa795beea5
  paths:
    - /dep/*.conllu
    - "!/dep/GUM_reddit_*"
ntrex:
  folder: real-text
  repository: https://github.com/MicrosoftTranslator/NTREX
  commit: 8561f6a622db9edad1217683e5c83daefd8bb2bf
  digest: 6ac2743a026e6e2de88fdb0ee3142f22ff05f7443bc0598eaf3f4b35dbebac60
  paths:
    - /DOCUMENT_IDS.tsv
    - /NTREX-128/newstest2019-ref.arb.txt
    - /NTREX-128/newstest2019-ref.deu.txt
    - /NTREX-128/newstest2019-ref.fra.txt
    - /NTREX-128/newstest2019-ref.hin.txt
    - /NTREX-128/newstest2019-ref.ita.txt
    - /NTREX-128/newstest2019-ref.pol.txt
    - /NTREX-128/newstest2019-ref.por.txt
    - /NTREX-128/newstest2019-ref.rus.txt
    - /NTREX-128/newstest2019-ref.spa.txt
    - /NTREX-128/newstest2019-ref.tur.txt
    - /NTREX-128/newstest2019-ref.ukr.txt
    - /NTREX-128/newstest2019-ref.zho-CN.txt
    - /NTREX-128/newstest2019-src.eng.txt
ppn:
  folder: real-text
  repository: https://github.com/hybrinfox/ppn
  commit: 79c3e6ba90c863e7fd26590265b752bb45426796
  digest: 5833d34cd38d1ef69395180226e2bb49b021720467b65e8fe8a73044be1f3c67
  paths:
    - /ppn_data/2023/09/13/rrn.media/*.json
    - /ppn_data/2023/11/09/tribunalukraine.info/*.json
troll-tweets:
  folder: real-text
  repository: https://github.com/bet4a/russian-troll-tweets-by-author
  commit: 9733cadcc0300bb75e3ac3b2341c69b5dddd8f50
  digest: f44b970c4597916424048420d5c80177bcdede641665c97ec295ec64f2ad44df
  paths:
    - /C/*.csv
un-debates:
  folder: real-text
  repository: https://github.com/SarahFranzen/Emotions_in_the_United_Nations_General_Debates
  commit: 3b277c419f85fd6e1f14f69a5fd29a3a6b59fc96
  digest: 598e0f2185dc4bb87ebda5df002fff90907666a6b250d928ed08a73680f019b5
  paths:
    - /data/data_original/TXT/Session 7[5-8] - 202[0-3]/*.txt
xlm-t-tweets:
  folder: real-text
  repository: https://github.com/cardiffnlp/xlm-t
  commit: 874214d64d96599eb869a033c22ec2cc57d19256
  digest: 218f0f53ea573306a7ac221714355fd63682aa2dba4d795d7159a114fcee00fd
  paths:
    - /data/sentiment/arabic/train_text.txt
    - /data/sentiment/english/train_text.txt
    - /data/sentiment/french/train_text.txt
    - /data/sentiment/german/train_text.txt
    - /data/sentiment/hindi/train_text.txt
    - /data/sentiment/italian/train_text.txt
    - /data/sentiment/portuguese/train_text.txt
    - /data/sentiment/spanish/train_text.txt
armpro:
  folder: human-labelled
  repository: https://github.com/MaramHasanain/ArMPro
  commit: 4caa4d3b9f45bc749e7865a88a61d1024b090eac
  digest: f9aecb1fa102062e987bcc314eeca51dca1b10d767e01ed49cbeb984f257b63f
  paths:
    - /dataset/text/V2/span/ArMPro_span_dev_V2.jsonl
babe:
  folder: human-labelled
  repository: https://github.com/Media-Bias-Group/Neural-Media-Bias-Detection-Using-Distant-Supervision-With-BABE
  commit: fb79f646dcabf1746f5ebedc06ed8dd61ba78188
  digest: 637e138e2463e6aac99d152fe13d16625015dd2ca2e84d33b78a1df1d5c0b0d1
  paths:
    - /data/final_labels_SG2.csv
reddit-fallacies:
  folder: human-labelled
  repository: https://github.com/sahaisaumya/informal_fallacies
  commit: 630d56edb27fb0d5f32dd125ad6e886e4ca2955e
  digest: d0c1ccebae1c6771b445cdee0f717c4908975b4b17637ccf76fdcd3e17b1e0fe
  paths:
    - /data/raw/authority/authority_annotated.csv
    - /data/raw/blackwhite/blackwhite_annotated.csv
    - /data/raw/hasty_generalization/hasty_generalization_annotated.csv
    - /data/raw/natural/natural_annotated.csv
    - /data/raw/population/population_annotated.csv
    - /data/raw/slippery_slope/slippery_slope_annotated.csv
    - /data/raw/tradition/tradition_annotated.csv
    - /data/raw/worse_problems/worse_problems_annotated.csv
roman-urdu:
  folder: human-labelled
  repository: https://github.com/mbzuai-nlp/propaganda-codeswitched-text
  commit: 85734101d186519f1b5705a2d99ee01a082e1590
  digest: 7ef7a6adf9d9bd9ab628e94dce92939d1c484d0db2a058e5bbf42adee098efa3
  paths:
    - /Dataset/dataset.json
slavic:
  folder: human-labelled
  repository: https://github.com/SlavicNLP/SlavicPersuasionTechniques
  commit: d5bb72626b54e646a2e76eb717a2289f6bea541f
  digest: 03d0a1a7935fde2f7401fed32f480d41d97477bea7b959a6b9b28fc73a628acf
  paths:
    - /data/BG/train.csv
    - /data/BG/valid.csv
    - /data/PL/train.csv
    - /data/PL/valid.csv
    - /data/RU/train.csv
    - /data/RU/valid.csv
unlp-2025:
  folder: human-labelled
  repository: https://github.com/unlp-workshop/unlp-2025-shared-task
  commit: f39ef3247a63785e1a16f7474e1416716a1f8436
  digest: 3a0c467762383ec60fc47ab90d83538d4bf55345092abc70bb12c72cb911c8fb
  paths:
    - /data/span_detection/train.parquet
