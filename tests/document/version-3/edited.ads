{
    "alignment": {
        "confidence": 0.9995832955866716,
        "corrected": true,
        "doubts": [],
        "engine": {
            "device": "cpu",
            "mask_head": "cbab06eb0d3df93921dbe512881fa0bd0096049ab2549e654cc3b8195a4e6fec",
            "model": "facebook/dinov2-small",
            "name": "dino",
            "precision": "fp32",
            "revision": "ed25f3a31f01632728cabb09d1542f84ab7b0056"
        },
        "mask": "automatic",
        "seconds": 2.930177019,
        "source_from_target": {
            "affine": [
                [
                    0.8201383410639073,
                    0.16937167680315915,
                    -7.46815711795549
                ],
                [
                    -0.21300772645655852,
                    0.8392916883633885,
                    57.77589402822994
                ]
            ],
            "tps": {
                "from": [
                    [
                        42.13778970182212,
                        11.575495940492818
                    ],
                    [
                        69.25773631142948,
                        18.458392851101266
                    ],
                    [
                        96.37768292103684,
                        25.341289761709717
                    ],
                    [
                        123.49762953064416,
                        32.22418667231816
                    ],
                    [
                        150.61757614025154,
                        39.10708358292661
                    ],
                    [
                        177.7375227498589,
                        45.989980493535064
                    ],
                    [
                        204.85746935946622,
                        52.87287740414351
                    ],
                    [
                        231.97741596907358,
                        59.75577431475196
                    ],
                    [
                        36.62733345818544,
                        38.25844864818629
                    ],
                    [
                        63.7472800677928,
                        45.14134555879474
                    ],
                    [
                        90.86722667740014,
                        52.02424246940319
                    ],
                    [
                        117.9871732870075,
                        58.90713938001164
                    ],
                    [
                        145.10711989661485,
                        65.7900362906201
                    ],
                    [
                        172.2270665062222,
                        72.67293320122855
                    ],
                    [
                        199.34701311582953,
                        79.55583011183698
                    ],
                    [
                        226.46695972543688,
                        86.43872702244542
                    ],
                    [
                        31.116877214548758,
                        64.94140135587976
                    ],
                    [
                        58.23682382415612,
                        71.82429826648821
                    ],
                    [
                        85.35677043376347,
                        78.70719517709666
                    ],
                    [
                        112.4767170433708,
                        85.5900920877051
                    ],
                    [
                        139.59666365297818,
                        92.47298899831355
                    ],
                    [
                        166.71661026258553,
                        99.355885908922
                    ],
                    [
                        193.83655687219286,
                        106.23878281953046
                    ],
                    [
                        220.9565034818002,
                        113.12167973013891
                    ],
                    [
                        25.60642097091208,
                        91.62435406357324
                    ],
                    [
                        52.72636758051944,
                        98.50725097418169
                    ],
                    [
                        79.84631419012679,
                        105.39014788479014
                    ],
                    [
                        106.96626079973413,
                        112.27304479539859
                    ],
                    [
                        134.08620740934148,
                        119.15594170600704
                    ],
                    [
                        161.20615401894884,
                        126.0388386166155
                    ],
                    [
                        188.32610062855616,
                        132.92173552722392
                    ],
                    [
                        215.44604723816352,
                        139.80463243783237
                    ],
                    [
                        20.095964727275398,
                        118.3073067712667
                    ],
                    [
                        47.215911336882755,
                        125.19020368187515
                    ],
                    [
                        74.33585794649011,
                        132.0731005924836
                    ],
                    [
                        101.45580455609743,
                        138.95599750309205
                    ],
                    [
                        128.57575116570482,
                        145.8388944137005
                    ],
                    [
                        155.69569777531217,
                        152.72179132430895
                    ],
                    [
                        182.8156443849195,
                        159.60468823491738
                    ],
                    [
                        209.93559099452685,
                        166.48758514552583
                    ],
                    [
                        218.67355371900828,
                        101.97933884297521
                    ]
                ],
                "kernel": "r^2 ln r^2",
                "to": [
                    [
                        39.73245410357,
                        7.434587140006791
                    ],
                    [
                        66.12132847282479,
                        15.476448112820755
                    ],
                    [
                        94.19386495813686,
                        22.686077455980246
                    ],
                    [
                        122.58049738070112,
                        27.221025613245665
                    ],
                    [
                        150.98803943249874,
                        35.69016730721574
                    ],
                    [
                        175.6338485526481,
                        42.63801331903117
                    ],
                    [
                        203.60354136945955,
                        47.27408247116525
                    ],
                    [
                        234.36883435772938,
                        50.56717561127834
                    ],
                    [
                        34.48438160860448,
                        38.129249703584044
                    ],
                    [
                        63.84407025777669,
                        47.68345796728716
                    ],
                    [
                        96.96697634469596,
                        55.56593987490337
                    ],
                    [
                        119.57829297803252,
                        56.618944919255576
                    ],
                    [
                        144.3460978290306,
                        62.84870452399658
                    ],
                    [
                        167.44384201806048,
                        74.3128180518404
                    ],
                    [
                        198.40254032602968,
                        79.25401554183497
                    ],
                    [
                        232.17818604314408,
                        81.33163559938885
                    ],
                    [
                        27.796585742475372,
                        61.90924440423843
                    ],
                    [
                        56.65086311056906,
                        71.11900004618718
                    ],
                    [
                        92.20637672761616,
                        83.93872021677942
                    ],
                    [
                        114.80932908494326,
                        90.02610647820899
                    ],
                    [
                        140.11254120108424,
                        98.05093649220555
                    ],
                    [
                        164.8198226221931,
                        107.79923993990184
                    ],
                    [
                        196.70275368425877,
                        109.78387256976524
                    ],
                    [
                        229.82614962828478,
                        110.64941659228396
                    ],
                    [
                        22.394678185198366,
                        86.87574056512446
                    ],
                    [
                        46.80397381380162,
                        91.1079542172377
                    ],
                    [
                        75.74065068794313,
                        101.6625886806716
                    ],
                    [
                        106.0549523702628,
                        116.26754205378646
                    ],
                    [
                        135.54498036174044,
                        125.22682416757459
                    ],
                    [
                        166.53220316780505,
                        130.8572273120315
                    ],
                    [
                        195.1582081054117,
                        131.37259756032552
                    ],
                    [
                        225.2777807897001,
                        133.48117392148572
                    ],
                    [
                        15.854635413349612,
                        112.13919065632109
                    ],
                    [
                        42.46819768261479,
                        116.46926249394761
                    ],
                    [
                        72.88154406249461,
                        126.42374813428734
                    ],
                    [
                        104.09957566163068,
                        137.12806583984707
                    ],
                    [
                        133.76069681881842,
                        143.84890007454865
                    ],
                    [
                        164.86220100075712,
                        150.01100114436755
                    ],
                    [
                        193.69236059442125,
                        152.75421917522124
                    ],
                    [
                        222.48714934591248,
                        155.91872116036467
                    ],
                    [
                        225.94755315125178,
                        100.55876435160556
                    ]
                ]
            }
        },
        "source_mask": "iVBORw0KGgoAAAANSUhEUgAAAPAAAADICAAAAADzFzOOAAAACXBIWXMAAA7EAAAOxAGVKw4bAAAQLElEQVR4nO2caXBc1ZXH/+e+fr2ptbU2S7IkJBnZloU3LK8QFge8QZiCgUAYSJEUGQKZStVUzZeZz1M136YyFQpSSSChBlJhskBMwIQlmBkbwmKMt1i25UWyJFtLt1C3en3vnvnQLbklS728fq9VlXq/D10tdb97z7/fXc4999wH2NjY2NjY2NjY2NjY2NjY2NjY2NjY2NjY2NjY2NjY2NjY2NjY2NjY2NjY2NjY2NjY2NjYWAwtQW1c0joXNKFkdfHM65JRQsEEJhCDl1Ry6QQTyFHd4ObpKyFtCRWXTDBB1K3b3lspRz859GV4iTtyCSASy//5k0BC1+Lj+/d6QaUdLUsPUeUzJxJSSin1qdc3O0s8PVxDlKYagmi+rUNNvff17qwAL5HiEgkGC3+DI/2eqjZWLlmLLpVg6Ff7o0xgMDgxkfgbb9IEyKuHBnUADGgX3w9wqZ28GZRSVEIAkAxXtpcJBpKXf/P7IIOWRrH1gomIASIh1ZZKNyHRd/i1fj39Sek1Wy2YCEwO1bOsqe3WW1t8PkIyyB6vUuZgkkwouWZrqyMAQq1oXlG7pqWquc6lKEys6eGRs8FLQ0Nng9NayR1rSwUTmLztN25dd6PP6xRCgJkAEHNCxmNXT392pH80jtIqtlAwgUlt3vJA97Iyh8j4Z/qVZSI4cuTdDyf0kiq2TjCBRcXa++/o9ND8epjABAZk9OTv3jkd+5tYShAR1X/rzQlNSs5CYvjlr7lLOXJZNUoTgIr7v99bLrKLUcpaaq6MJY20NGOzmkWCCYDn5qc2e3K7F67mmvPjeuGKafalIKwRTAD8Gx7f6cttEsG1LDE+qRW6eiKAQYWvq60STI0PfvcWfz7uI8HV2RGbiBSomABHxQ3umF6gYosEk/++JzdVKvm1OVG2vCN4MV6gYEfFmm882nklKAu7zhLBBMfGZ9Z7RH5LIgI565wnRgu4xUSicvW9T96/fqVyKlRYR3bk/krBENjZ3e2mfJeAxHCtWnUiTpTfdEyAa/l9d93kd4qGr797tbCmYUAwIaejQN76sjytT19QXq/GgbyuIaBq2549zU6AlcZNR8YLqKegJk0AEQlBlHqX5Xtltz/cIVDIrKFMHZ/U81siE1Xt+uHuepWIQI7EoUBBblr+ggnkcLuruzrbWusUVsCLTf1EFXf80xY38tdLgKPOMxDMSzGRf88Pbi5LfZE4/MmAzFsD8m/SBIevrqnbX9PjFzx1ZjjUNzgR0JN8fSskqrzze5u9BcZwqOFBvHAqSblbNfn3fW+DO72qlKGvtAJqQb6CiUTVjVu2t7aUOVwCkL16fHj01NGrfSNxxtweTVT+9e9vdRfUg0EM0fCQ8vyZRC7FhOq9/7jRmf4t9YnDB87phdSU5zCqVK68c+fKaoe49nUpo9MTR/7cdz6gAbOaCVR519O9hd5fgAEeff0nJxPZAwJE/n1P3+ROjZscPvXOn05OSdPXWsKz/l/fHYrpcu7CR0ot1H/w3+9q8TjSnZmIRM23PgzL7CukBZFS6lef2+TM+ksReR48HE0VLvXxX+1udBbqXOYxaCk12554pLtSoXm2EJGzqrlnQ3MNxZOcGrepes9TvR4jTj0B5G31DQT0LApItH7nDk9qYuTJA88f/qpQzzIPQ0Tj0x9P6nIe1+5Lcmrg7X/prVIFEVHttz+KcuG3d6Y0ffTF3iz3jETVE6d1KSVLqY//9za3gRhgrjtMVPvNJ2/ypItlyGRS4xknkEAE4SxvWdtTrygJidpvPLXWbTyKQnC3VowsvlYk55Zn1qgpjfH3/uuLWDpiVAg5BXu/9oMeNWWAjAeunP3481PDE8m4UFK9FgSQUt66blN3XZl715PrXcVEjYg8rRVD48lF7ptoeOQeHxEI4Mu/fDean2c2lxzTEjl7HlmZ2vST0Ynj758fG54W1ZV1zTvWNZa5xOzvq9bXrd1zaWxFm1pcnyL473X++PMF3WqCc8OdFZQaxuOfHY4Y0ZtDMFH7d+72AQBH+t8/9uXFiNQZ4yRc73e1d29r913bmiKXs1oqotgxhFC1i5//LHp9OQRlxSOr0y2Sgx8MsqHpKMcd9my7rYoAyMmDv//f8bjOACChJc9dUus27Nx6Q8W1AkhRTAiCEqp28fRxbYG751y9wZeuIXbsaMTY9Ju1D5No/e5mJxN48sCzH0wk5Iz7TIBMfNV/5GTQlxFzNifoS3DXT/aHeX4/JmXlE5tc6aynkZ99EDNWfHbBjt7HlgGgqTd//GUkPdWmflgCsT49eOx0wOVTZ3x+c+ZEgrsxej4y/7/sufvbtTM1Xf71GWnMv8ommODZsrsCIHns+Y+iPHchTCBiLTxwvA8O1SlMVSyqakcuzdszJ2p6YNvMFKCf++OQQX8yex/2b6kEE0UPfxGbv+vFqZ3B2NDYma7de5udYBM3fNU1Dw8eSWT+h6Cu2+6Z+SN5srA1YQbZBfva3MTg8JkALzDFM4iA+LmBi1cf7yAT9RJ7bx0Z7+fMgYu8m28QM8ma2ljI6IIhq2DHshoCoA+dSy68hmGASMYHRlI7ZKZBqNp5IjgnlEHLe7wzVXAkWNiaMINsOR7saKtXAMixIW1RNQwStVuXmZ3AoLQ/ttObWaZr5Sp1pkZ5+Xhi4ctykzWphbxuAICeJapAgGfb9jKj9S9aqrr2gTYxq5hE+976Wfly/EqBcY5rZBWsT0yl5iABXvgOEgFKx70tpmeoEDy9t1djdr5zb95ZMfthctB4smZ2wVcCkgHyli/yNQKA2j3bvWbrBUCNf7/Dm46VQjTfXHPtR42cDBguNptgkmNBCYJo61IX/gIAVnr2LrNge5fg7H20Q6R/1LJ9e73XPtMnE4u0uNxkvcMcGU0CEFUNiw7mTHV3r3ZYkUhA8PR0p4O9jhvvasroNbpuPIqVdZRG4C9fMQDXjbULKSKA4dpwR7U1iRNEzfevVhiAaNyzNiP/liMRtqYPIzoYAgDX1h51Thu69pbq93Zaluvl27G5jBiO5Q8+Xp9RZ7L/3OLTZC5yGOu4qd0BkDt8dBrXxZoIgGvbE8uLXgQvAsERvRBVmnb8w0Mdmb0m/tEfQ4ZDszkEx/xrKwE4vecGE9fJIjDKd+/zWJaSQqKspmv9vY/e1jhnlBh74+O44TJzBACmD96xTAWUzoeGjyQxP/DCoKbeMqvkAhBtD2vszAglAWAePTp/7VhIkVk/ZXn+nTEGUHbnvnqRXi1korR0WjJEz5bvqaj0iLntN9E3qBvfbMiVLx0+9EkEAPnvva9emVsNgeDa0GxVD84gc+OGET19tYi9lZwj7HS8q14AoqYtfDky5xYTGL57thYZp8wFzdcrL/32RBHzcE7ByTHfqnIClOob4ldiOohmdoUJEA33dDssFDwT8M+sInbwN6NFFJlTMMenlq9QASg17TWRYPKaJQRyrPpmi6VNen7kiCEHX/o4bmWTBofQXa0AUGpWN4cnY5JBM4qV1ffXWJsnSZgXWQj+4dXRYrZH8/CStLHpNr8CgNwtq2tiUwme2WJhZcWeassTQzPKZ8j+nxzVLBaM6KVoc40ggNS6Vd0UiukzSX/Kit1WC55bPE+9vX+iqP3vvPzgyKVIk89JAERZ8+o2NR5LB4WVTssFzyX5+XPHDQc7AOSbxRO5eDbZnHKplOqVN69wRBM6M6B07vZb6XfMg/WLL74XLi7DIc+VTvRyv17lUwkAqdWdG1e2OuM6s9K5229quPJ6OHOIDu5/qRinA8hbMGmBvvNlVW4BAOT0d21cv7zOxejYVW2x4Ayfg0PvvfhXrcgUlrzXshy60Bdc5lNSPofqbVq7o7e7omtrucU3GGnJDJ5659lP48Wm7ORvLcFRf+vOrW1ekd5zYC0adNSplgrOXCUF/vTcFwb3SDMoJNdShvuP9ccqvOkFBymuyvI8U6KLJzH89k8/ixWfklVYeEabPHt0VHf7FBBTei62Wm9qwRL+8vlXjseN5DjMo9B4lB468+mQwl4hKLVesrpFExFxfPi1F94aTpqgt3BzCaKytXt3a3udi0oiGJwcPfbegQsxNkOvEXMJ5G6uW3/XOr/HIdhgIXnBAGQsdPYPfz4blmQ4MjsHQ7YShPC23NS1saGlRr1uPWMWDCA5OnD02KnTQfPOJxozlQAIp6++Zsvt7fXlDmuGLoYePPXWR5cm4rqxDKUFMW4oASR8N7Rtv2VNuRXH2xly6Hevn5hMPzjALIrbNeD42IUv+p0NZeYrZuhDr/7s+LQ0+ehpkdskxHpk+KJ/eR5nDAuCAX34lZcWS7UoAhP2hbTAeHWLy1TFDOiXX/3FuWJXCgtgxkaYfnWiYZnTvJGLAWiDL794wQK95hzF00YHwtWVwiTJDMipL17+9YWF8i2LxhTBlBg+NeWrcpkyJTM4cfGNn781rFuh16TDlqRPne1DVWq1XJRkBvTAJy+8dHzKHE/yOkzbzI6NnBpyuNzXHQUpCAZroyde++nBUSu6LwDzPCQChG/Flrt7anyGs6YZnAice/fD/lHzZ6NZzJtLCBDe9jW33NLuFYbKZWiBE29+aqbjvABmugsEKM6G9fv+zm+kdIZ+/pX3/hrSTHScF8DMA9NM0LRLAe9OP9KZewUc+mZAXn7rWHyhtF0zMfWEOBOxjH0VlQrA8zbPc1wJAMnxgOV6zX4GABEgmlu86R1kSr3MSFhQ9uwxzdjpX30et1qv6Q89IOLQFW+TU6H01nkqV3K2bc/XPCtPn/70l28Ere2/gAVPeSDoo4Oaw6XS3OyIbI1asowPHXrpzXG2Wq4VkQoC1JpVW7Y2t5Q7xeyG9tzYF6ceystgJsh4eHJ04OBfBsIGD6oUap4FRZKjsqFp3equ6kqfSiJ1Xo1BYJbMDDBkIhJN6lqcVQqfvjDQHxidLiJTpTDrrCmTFE9tU21He4WztrFCASQDMhaZnopoOjMnJ4dHQkk9wQ6KjgQTCba+92YYZ1GpJBS3y6HWNFWkpimpx6enQxFNSjC0RGqLGanfojRqYZVgAOh47Nb3T44nk0lNSl3XpJSa5LjkBdSVTC0sE+z8tx+WCybWQwlIKaXU9GRiOhmPJaLxWCwai8aS0Vh8KplIJjVN03QppUQRGZRLzikjJ+J/cUvdUtttlLDBhwCM/mipLTeEM2RQLzO/sdTGG6HfuF7mPouNs+Jxy83FXNz1qdMsOxbEAsGbXUVdvulpk+xYGAsEP17k9Z2mWLEYFgjeXuT1W725v2McCwT/T5HXb1phihmLYIHg/UV6in1GT7vnhQWCL04Xd33gvDl2LIwFgsMHi7v+kKU+tRXz8D3vFHP1uZNm2VFCfmvc0zqz34pni1rOj4zqDR1YatMNsuNA0NCD0/7DasMsTBy8veezqFN1uVxut7Pa7XG7XR6n26W6HKqqOFSRerQ4s5S61CqqBdRhR+g/n7XOnhSlPKEBwAkhhBBCcTscqjrzc7g97srGRufP/284XFpzbGxsbGxsbGxsbGxsbGxsbGxsbGxsbGxsiuL/AVxW4xwsAuXrAAAAAElFTkSuQmCC",
        "target_mask": "iVBORw0KGgoAAAANSUhEUgAAAPAAAADICAAAAADzFzOOAAAACXBIWXMAAA7EAAAOxAGVKw4bAAASGElEQVR4nO2d+Xcc1ZXHv7eW3tWLWt3aN8uLJO/s2AZsEJuBQAwm5JxJyGE4M3/CzPwV88OcmUlCTs6EYUhCGEJCcIzBLLbxYGzGi8YYL5Jt7VJr33qprrrzQ6+SZXW1uqo9S318ji11V/V7337v3brv3fueAQsLCwsLCwsLCwsLCwsLCwsLCwsLCwsLCwsLCwsLCwsLC4v/YdCdrkCKVDW4DCUJZSijMASAy/Pt3/kWJoAFItI0oAyNfMcFEwCbP1Stzo5NKkkmsxWvRTAZ2Q7Egr9j313Vjsme88eux9jsNl6DYAJADGIA6X9KqQD7njl4v9cOTRk7+sHZYdVkxWKR1xMRSQ5H0E9Vbk0UBJFLGxXEcvtrjwfsgiDK3rbOxLWYyaNMKvYGWapqqWmpcY8EtJ7ryeRk/3SylEZmhJ661y0AAIn+7cmez2Nr/zA9FCeYRF97e8fdtX67nCBpdiqmDH98amRaSa5VMrHgu6sm281snfu7h8zt0kUIJgiOdY88tcnvE4jgIrirGdHNNy59e/J6TNXZzEs9DAJ4ZiSZe9e1ITCs6a/SGiimhe2VDz2xL+ygbKUFUIWreffwZ+9fHEkUtt3pwcnERFlrx9Gr8+6M+0MUK3qMFYluo0Xk2PTjn+wJ2YgAyhkWEmX/um2eidnk6taGiJjARLJDdDsdQUfQl3RVsCCx1lJvy9w7d+LY9BqV6ETvF0pwdb74YpOc+o3zFDOEwI5Qw1tnZws9ogiC6KmubnLIwXhDLKDemKsd7tE8yoXazS4AYFZ6Tprco/V3aceW17vq5MxvKWWU/ovlpueq3vxyXLutYgJEyWeT2zdu31ArszfmJIjRmDs6mZATcTkJAKzNf/fvJ2NMpnpbOgWTvO7lroZs/9eIWdBISPdEglC1LxD6aDC58kAmhuio295eY99aG7CLAHwA4AL81SxoWnpgaT1fHB1WwaY+iPUJJrHu+f11Gb3JxYmEGrMnxMqwTJlmrrjHH3r/aiLP78yrNznqdt69t8mnOpeXJwCiiHSXqXA77Wt+wulEp2D/rhea0/15cXzs/JfzyTlXUtm6/z6bLKR9TWf7T2p+/l0i36ABAAQWBGHn9/Y2VtrS72QuyJNGYEBseYa8fZE5RTVRtK7uQ+K2v3vMRwCgjZ799NLV0aQGAJ4HH2nf0OTIzGfVvjd/1xvLVJ+IRImdDo/krLB3HaxeLhdAVnN6Psw82T/yX+dPjiTMs1x6BBN5n/nbdhEAePS9312cT2gAiCHYvTUP/3CLOz2dQLLv0NvdCwAgiE45EKj0eQP1QY/DF69ZZ+PbFcf53oiqJq5/8PnNgTib1Mq6BEvb/6bLzwB4+tA/n4tp2RoSxPCeV+8LZBwHdfT4P5xbJEFuaKtra6z3eeyOChIksCAWLiutkHm8/9xvL48p5swUdYxhgrh5hxcAEP/q1xei2fkRMSM5/PHUj/bWpuwZi7X7JrTL9vD6vfdWVUk2kSjXevpsLzFRONjc8c3R4wum2C8dnhbBv3+fAwC0/t8enk3pZUJqrsjxkeu2VlfmO3A1Vzse/YtnH24JOuyiQKDsnFmftQARETlrN7d4FmaThW8oGj2uJdV/f5sIAJOH3xlIpjRkBRCUyfHKoEdIWypPw8497fUucbk+fcYic61oq9sWnplIGD851iNYXPdSkwBAu/mzM7Gc/5j5gZKTNypaHAIAApMz4EkbZCIiyvxYsJT8lQQiiJ7m5thw1HAvRI9gefNzYQKgXn2vfyXvkZTJKX+NiwipP+lXM82VVb06Sy8igr2ueaI/zvru1k1hwUT2R7v8AJA8fXh8xT5GybGBYKs9z3gbsBxKkKuCi8MJVU/30I8OwQg+u9sOANEjny2sfAWSEaUtLOa6rxF1JIj1zfLEgspGKtbTwnUHOkQAGPvD6eSKDQxAjcSqqqWcJTMCghjeGBqaTho5kHUIFlteaBIAqP2/vaHeTjDHbmKHNzNcDaogkeBrDIyNK8Z8HAA9sSUmh0QAwHNzK7u4DDA4PjiX8h4NtTJC+Pm/6hQNbGIdnpbGUQAAwb5KuWLTkyHB8KcmseDb1ztk4Epm4RYmQbUzCCCPa5W+Km/ZGzSsVnmlg6oe3yKWUzCTzU4AgRMr2ujUiBXr76u+xbsyAoLo98pkmMulIz7MLik1KrVVCrXtfcJnUJVuIbCn3W3YMC48hkmbmmYAEDyhpW/kZu9MgW3rjPWIcsUg+FLFodNDijFBy8KCGYtRVSQANpuoUJ7MrJfJkMLrTenQAAAh/OK2Dw9fm9Ab3VgVPdNDcftmG4GYr1yIUs63yK7fARR46Omw8TY6W5IttKFTHV9cbUzpRcdjiaM34x4A5FrnmVrpO2aIjc80mKUXILBUX1ld+/tr8dK7tZ7ZEgcfrCRiUOzUsJrXrunqMCDt/EG9eYIBAuTKttD4tFJyp9bTpanugTqBCCR8ezmR35Oz63K2rvSiplkQIHob66cmYqVaa13BNFvnBhsBpA18s8Cg1HwoP95S9ewum6mCQUTkamiOj5U6kHUJVirv9hIAyX61X1nWpQmAUH9wo3y7mw2DyBZu0/rmS5st6hKsuu+pIyII7sTZWab0HD/XwGLbgYZik0XWAJEcCEfGF7RSFOurJ21tsxMAWbjQry61lMSAvOOZqrKk9JEUaIn1lDSOdQnmRMWWSgIgiJGLi0unuwTA8VhXhblDOFuaVBnoGVZK8Kz1tbCmbGy1AYC94mZ/In9djQDA99BDq80cjYQkP7pnSmhiXYKJo8EtfgIg+sRL4xrlGpkAQGy431smwSC5cupqCau3Om2NpqxvsgGAHJy/kno0pcsHAHHrw/5yCQZ5XNf7VJ0rv7depdNoaXPJjioBADl9AzcVZBUTCPA+sddRPsHkj3XP6bpwpVd1CoYy4293EQChwjUwEV/yHKbq53ZKZRMMyNH/HFpxNXEJ6dDP8pd1dmnihemmVhkAbKGawVElfxCTb3dHuYwWAJCt/1KBlEwiEIky4ZbL9PoLxLO8KSQAIEeNcHlay3x5BAJ13r3acpfBEBxTZyZu+y4RkSA6PL6mlpaW+djy2YbetCWmxU83hWsBQPA/dvP3PYnsAgDD6XOuqeprRWgJ9a4cSiUAJEme9TVt1Y0VzO+/P7Fs1UB3nhark4e273MTCELza+43BhUCpcPEol0tpf5FI9ZvOj93mx4luNwN2xp2NYQkp5hUxYvTy9ZJinCBtZl4Q0gGgcgbxuBs7nFMrfd4ytelAaLub2IrGmHB1fzwCy+8vLs97HZKoizR+WuJpdcVkcvJ85/J4l0OJkBc/6r0RiTbq9hhdkroMjSHSCv4HiSFdzy9u9luzzj2QvX2TxaW7qMopqYcOeKvaxQBYqn1YOLdm5mYj0grFW8axM51geVWi5gEb/ujT3V4xXS0lgFIrd7I0uuKm9VFI762VPqwENhgj2TiehR6oNK4pXId8OUT48vi50zutqd+/L1NbpHyPazJY6NLVwyKnMbOR8Qmd0qxd31gIZJaY6JNe8JlFayOnhjNS5EgAlNg92sv3VspZg0LA0w08WXfUsHFDT5WLvzc9Vxq7itUHwg7j88kGeDRWbWso5hEDbmhSQALlff89S6/mPo1k/EFTZHty24ttp6J3l8oz1enNmX49nlbj1+Z08ALi+XYNphDG5/LPQhTep99+QFvylalq6IllOlo/zc3eM1WOvVhsQv/4n4yvb7herB5z5tfTWjC7JAil7FHQ7k+naeDIdY8+qN73fk1SMwunr/WExnsH1+2Earonsixi/+0cCCU+nCp0R/+t+7YpKyU00wzpgdy0yViCKEXXu1wUa43q1PdX904N7SwyOryRc7ihx4vdr8d3h1KtTF5764ZmfzyqhRzlFGxNjeULY0AMfDkK1tteXoXej85cm4xlgTjlvT6tdia6Pm/H3u6Pn2nvbUx3jhdt9w2mIvkyFszlMJP/uAue3ZeRLzQ/csv+hQtZb1vubX40hjzZ2dGDrSnRy3J0mZNMDINo2D5ZA9khhCB/Pv/cqsjJZcB4qkz7x4aVfOs9RLWtJxMyekb49WBjJ0iQcxPwTOfxKUPr6rpeAB5H359p4syoR/i+VM//XhcXbF1gTUKBqlz/QOVQWf+YrRJ8fCVGH37z3NMDBDIddfruyqy45cQ7X7j2PgqO2PWGjDg6FCvLezJU1wuwQztxq8uJ9MhLnv76125ZBpC4sqbR0ZXSy1fq4PE2uzp6ZHn19uzUUSTt9/koU5NJpEyUlLrwa4qYmRSsrXhP340oq0WRF57SIiTUz39UpWTiECU8r3W/GFFkTx5eCpVllR/4JUWiTOLqATl2599p6waNC/FBU70jV+/8f06GxFQaBueYTCwcH2KwSC213UdXJdRQEzQJs8OxVdPEihBMEOdPz06dKDdbSunYqiDV2IAQI6WV57utOe2UzAlL74/UuDuEqOc6uzlkSkW5EzmcGmfpo+5rz8bI5vkady6/+VNzmyxDFD8ow+mC2SBlBrW5WjPhe4RzW0jYYVFYONhEBCuCWzduf2HL+5tcCzZL6P1/vF0oczb0qtIZPe33L9nR52DSjwAQQ8MgqLMTjgEIWiThDy5DEy99Y+9hU6JMCJwn1wY7b484vXZyuNtkSi7qwJ+n03K3x7EgNr361PJQnlNxmQqaMrItV675JVMV5x6+qT2yzCWujtTn/xppOCmRaNSMzg61D3YWmVe/mGGZWt32fIB9dpPzxZ4JqG053AeDCxeWWypD5nfqbOTguVrDvNXbkYL325c8g1pi9MNrXIZhjGlQmZ5JTFA6qVfnI0Wzkw0MNuItFnuDArlULxC0IGjJ94d1rEH19D0KjXi2VhR1gXqFAwgefmdMzp6tLGCEZ+tb7KXXzAAnvvDO6N6NlkbK1ibjdVV3RHF8S/eOavr6ABjBZMSGWysKYfhyoeBxJm3juoLBhidIhkd43V+8/2PfBhQrvzrn8b1HZRgsGDiRCReHzDf/8jBgDr4m/cGdM5OjW5hwvxgrDZQvsALA9rEe29f03v2h/GCtcUpsbGyXOdlMqBOHvlVt+69AYanORNYtW+rLU+iGgMc6zn8mzP6z5UzJazr9ErlWMNkANpUz9tHewvPGbKYIFhseLIM+fEphcmhj46fGCw4Cc7DeMEk1O0MCGav6DEAjs5Gjrz7bawYvcYLZmKb2Uf8MgDm5NC5Uz1nRuLFHWhruGACIpMJp5GBiMxukryEK01ZHL3x+bGe+cSqYYYVMKGF1b6vOhzEBinmvB/SIR1VWxzt7/564Mq0qhW9N88Eo6VNfLz9Ebcx7ZuKMBBY0AAGa4hH48OjAyevDU1FNe02MeDVMEEwJc7/MvmIV0DJq7aaOs2Y99CCc0G0zQuJeDw+M9473BeZGUuoGq1BrhmCGTT36dREV1gWS+rVDHXm0lcTNFBLExVzqjcizy8qC/OL03ElyXy7AH9BzHAPCGRf33XPg7W2EoIRmha9cfLPFyblKNniAimylhRUlVhjzkVo11Q5MyBIjtbnutqD0tqKYI7PDl7+5D/6oksXMTJBpJKqZgoECKGOA7tr/LJYbDHM2vz8taPn+/pnk9nEyWz+pAE1MwUCk6OxZfPOXbV2Ie/VgrAai0x+3Xv+4lRCA5jAqTNtjTogz1QXX5RsLY8/VldVKUqCvuJYmYlc+GLou1ElxjCkRZdjpmACkxCoDXW0d7bUy9lEotWK1CYvnj1ydjahln74/G0weVpDHB0f6P7mzIxLkzRQtnPfRjQTT31xYszEczzNmQ/nYJCmKdGxoeMbNnTWVAclUaSU/7SSaAZs/K2hp0ndgul53QwCJ/pHTnurwus3bwqHKiUpl9ecF0NnAGAlMhY3tT5lSGRnAFCU2PjVU/5geGPnxnDIL0oCE+XNCAAAxLGeY2Pm7oEq62YUgiBK/lBVx8ZNoYDClW5RJM49tJjnL79z6Mr/GcGZ0gRJDISqmqPK+s6moHPBVSUkHES8AGXk2ocn+k0+YLrcYaB0eYJEoiYHwzXBiH9D3airkSZG5xM9A71zxU7o11iBspIrU5RAcHoXhQBiC1ExllRNcTZWLry85CVnEFL/8UNmr2qZCr4j5GQbNjn4XwHdgawBCwsLCwsLCwsLCwsLCwsLCwsLCwsLCwsLCwsLCwsLCwsLCwsLCwsLCwuL/3/8N0rmbx1pcO97AAAAAElFTkSuQmCC"
    },
    "corrections": {
        "landmarks": [
            {
                "source": [
                    194.87190082644628,
                    94.04545454545455
                ],
                "target": [
                    218.67355371900828,
                    101.97933884297521
                ]
            }
        ],
        "source_box": null,
        "strokes": [
            {
                "adds": true,
                "points": [
                    [
                        90.77868852459015,
                        162.84426229508196
                    ],
                    [
                        137.99180327868848,
                        164.41803278688522
                    ]
                ],
                "radius": 7.868852459016393
            }
        ],
        "target_box": null
    },
    "finding_edits": [
        {
            "box": [
                36,
                43,
                176,
                107
            ],
            "colours": "blue to blue",
            "kind": "colour",
            "part": "Glaze",
            "rank": 1,
            "text": "cobalt, not celadon"
        },
        {
            "box": [
                90,
                80,
                9,
                9
            ],
            "dismissed": true,
            "kind": "changed"
        },
        {
            "box": [
                150,
                60,
                30,
                30
            ],
            "in_figures": false,
            "kind": "shape"
        }
    ],
    "format": "ads comparison",
    "measures": {
        "a": 0.018977393180565145,
        "d": 0.04681066285875101,
        "mse": 0.037499484626424724,
        "s": 1.4483416095889445,
        "shear": -0.01594005359270502,
        "sx": 1.1640098519785498,
        "sy": 1.2442692019548598,
        "t": 0.08031061410717193,
        "theta": 12.428263649120415,
        "tx": 0.04437131422245927,
        "ty": -0.06694013155382103
    },
    "notes": "A stroke and a landmark, made by a script.",
    "settings": {
        "convention": "object",
        "overlays": {
            "arrows": true,
            "displacement": false,
            "grid": true,
            "grid_cells": 12,
            "growth": true,
            "heatmap_range": null,
            "keypoints": false,
            "mask": false,
            "outline": true
        }
    },
    "source": {
        "mirrored": false,
        "path": "../version-1/source.png",
        "sha256": "5cff13f4ded59b44a63b94706f00592ba31ec8aeb1be9cf7963de794ed828634",
        "size": [
            240,
            200
        ]
    },
    "target": {
        "mirrored": false,
        "path": "../version-1/target.png",
        "sha256": "d423a62acbc9b10fbf8d352750c462dd92d1e310116340c4410c95141018def8",
        "size": [
            240,
            200
        ]
    },
    "uncorrected": {
        "confidence": 0.9995832955866716,
        "corrected": false,
        "doubts": [],
        "engine": {
            "device": "cpu",
            "mask_head": "cbab06eb0d3df93921dbe512881fa0bd0096049ab2549e654cc3b8195a4e6fec",
            "model": "facebook/dinov2-small",
            "name": "dino",
            "precision": "fp32",
            "revision": "ed25f3a31f01632728cabb09d1542f84ab7b0056"
        },
        "mask": "automatic",
        "seconds": 2.930177019,
        "source_from_target": {
            "affine": [
                [
                    0.8201383410639073,
                    0.16937167680315915,
                    -7.46815711795549
                ],
                [
                    -0.21300772645655852,
                    0.8392916883633885,
                    57.77589402822994
                ]
            ],
            "tps": {
                "from": [
                    [
                        42.13778970182212,
                        11.575495940492818
                    ],
                    [
                        69.25773631142948,
                        18.458392851101266
                    ],
                    [
                        96.37768292103684,
                        25.341289761709717
                    ],
                    [
                        123.49762953064416,
                        32.22418667231816
                    ],
                    [
                        150.61757614025154,
                        39.10708358292661
                    ],
                    [
                        177.7375227498589,
                        45.989980493535064
                    ],
                    [
                        204.85746935946622,
                        52.87287740414351
                    ],
                    [
                        231.97741596907358,
                        59.75577431475196
                    ],
                    [
                        36.62733345818544,
                        38.25844864818629
                    ],
                    [
                        63.7472800677928,
                        45.14134555879474
                    ],
                    [
                        90.86722667740014,
                        52.02424246940319
                    ],
                    [
                        117.9871732870075,
                        58.90713938001164
                    ],
                    [
                        145.10711989661485,
                        65.7900362906201
                    ],
                    [
                        172.2270665062222,
                        72.67293320122855
                    ],
                    [
                        199.34701311582953,
                        79.55583011183698
                    ],
                    [
                        226.46695972543688,
                        86.43872702244542
                    ],
                    [
                        31.116877214548758,
                        64.94140135587976
                    ],
                    [
                        58.23682382415612,
                        71.82429826648821
                    ],
                    [
                        85.35677043376347,
                        78.70719517709666
                    ],
                    [
                        112.4767170433708,
                        85.5900920877051
                    ],
                    [
                        139.59666365297818,
                        92.47298899831355
                    ],
                    [
                        166.71661026258553,
                        99.355885908922
                    ],
                    [
                        193.83655687219286,
                        106.23878281953046
                    ],
                    [
                        220.9565034818002,
                        113.12167973013891
                    ],
                    [
                        25.60642097091208,
                        91.62435406357324
                    ],
                    [
                        52.72636758051944,
                        98.50725097418169
                    ],
                    [
                        79.84631419012679,
                        105.39014788479014
                    ],
                    [
                        106.96626079973413,
                        112.27304479539859
                    ],
                    [
                        134.08620740934148,
                        119.15594170600704
                    ],
                    [
                        161.20615401894884,
                        126.0388386166155
                    ],
                    [
                        188.32610062855616,
                        132.92173552722392
                    ],
                    [
                        215.44604723816352,
                        139.80463243783237
                    ],
                    [
                        20.095964727275398,
                        118.3073067712667
                    ],
                    [
                        47.215911336882755,
                        125.19020368187515
                    ],
                    [
                        74.33585794649011,
                        132.0731005924836
                    ],
                    [
                        101.45580455609743,
                        138.95599750309205
                    ],
                    [
                        128.57575116570482,
                        145.8388944137005
                    ],
                    [
                        155.69569777531217,
                        152.72179132430895
                    ],
                    [
                        182.8156443849195,
                        159.60468823491738
                    ],
                    [
                        209.93559099452685,
                        166.48758514552583
                    ]
                ],
                "kernel": "r^2 ln r^2",
                "to": [
                    [
                        39.72475835206487,
                        7.423958401722082
                    ],
                    [
                        66.09931475985357,
                        15.446044585151952
                    ],
                    [
                        94.13284714839634,
                        22.60180468159995
                    ],
                    [
                        122.41884973196312,
                        26.99777119148483
                    ],
                    [
                        150.58854247862402,
                        35.13841501059715
                    ],
                    [
                        174.75476948682856,
                        41.42390169998121
                    ],
                    [
                        202.03851781272178,
                        45.112600804495045
                    ],
                    [
                        232.46138843282932,
                        47.932768366040776
                    ],
                    [
                        34.47486227448865,
                        38.11610238315757
                    ],
                    [
                        63.816211611060126,
                        47.64498189842432
                    ],
                    [
                        96.88738998696246,
                        55.456021751039586
                    ],
                    [
                        119.35849924079068,
                        56.31538390801805
                    ],
                    [
                        143.76925082045992,
                        62.05201093550001
                    ],
                    [
                        166.05375415875784,
                        72.39294316560762
                    ],
                    [
                        195.57909033657103,
                        75.3544989098319
                    ],
                    [
                        228.48984417397799,
                        76.23760152156771
                    ],
                    [
                        27.786417322016646,
                        61.89520061920403
                    ],
                    [
                        56.621048995149934,
                        71.0778232449743
                    ],
                    [
                        92.12098924078137,
                        83.82079005108788
                    ],
                    [
                        114.57267557714067,
                        89.69926014016835
                    ],
                    [
                        139.4881097482089,
                        97.18852318751654
                    ],
                    [
                        163.30165164879443,
                        105.70246720332224
                    ],
                    [
                        193.56938458984695,
                        105.45632118989971
                    ],
                    [
                        225.7485605215286,
                        105.01778628197758
                    ],
                    [
                        22.38533072402081,
                        86.8628306214494
                    ],
                    [
                        46.77711865478339,
                        91.07086408295481
                    ],
                    [
                        75.66580626445264,
                        101.55921972591617
                    ],
                    [
                        105.85531042525344,
                        115.99181303860462
                    ],
                    [
                        135.04744752313533,
                        124.53967277960902
                    ],
                    [
                        165.42845333151973,
                        129.3328189250461
                    ],
                    [
                        193.19949143307574,
                        128.6673793805556
                    ],
                    [
                        223.0033438018881,
                        130.33990883957316
                    ],
                    [
                        15.847208117529117,
                        112.12893268692483
                    ],
                    [
                        42.44769050236924,
                        116.44093966522996
                    ],
                    [
                        72.82727217663995,
                        126.34879227449517
                    ],
                    [
                        103.9644806525838,
                        136.9414837375805
                    ],
                    [
                        133.45432229738395,
                        143.4257608135684
                    ],
                    [
                        164.26322255932166,
                        149.1837414431838
                    ],
                    [
                        192.76961514521108,
                        151.47979914308635
                    ],
                    [
                        221.47782235216252,
                        154.52472182836055
                    ]
                ]
            }
        },
        "source_mask": "iVBORw0KGgoAAAANSUhEUgAAAPAAAADICAAAAADzFzOOAAAACXBIWXMAAA7EAAAOxAGVKw4bAAAO80lEQVR4nO2c6W9b15nGn/dc7qREidROS7IkW7bk3bG8Jk0c1/EWNwOnSZOmTZEW6aRJBwMMMF/m+/wDgxZx0U4yDSYpGnRJmjRLY6dxBnZSJ7Edb/UmL5Il2ZREyhLF/d53PpCSKFniei8NFOf3gaBE8pzz8J7l3S4BiUQikUgkEolEIpFIJBKJRCKRSCQSiUQikUgkEolEIpFIJBKJRCKRSCQSiURiMHQPeuOy9jnvEMrWF0893jPKKJjABGLwPZVcPsEEMlXX23jy1kTyHioum2CCqF2ztcet+Y8f/Tp0jxdyGSASi/7teCCuJmMj7+x1gMq7W5YfIvdLZ+OapmmaOv72RkuZj4cZRHm6IQjfg+3m1HNXz45K8D1SXCbBYOGpN6WfU9V69z2b0eUSDPV2b4QJDAbHR+P/4FOaAO320X4VAAPJ6x8HuNxG3hRKOTohAEiE3G1OwUDi5u/+GGTQvVFsvGAiYoBIaOZmt40Qv3jsrV41/Ur5NRstmAhMJrO9oan1gQeaXS5CIsh2h+I0MWlMKLtmY7sjAMJc6VtSs6K5yldrVRQmTqqhocvBGwMDl4OTybIb1oYKJjA52pZuXrPU5bAIIcBMAIg5rsWity98eaLXH0N5FRsomMBk9m16vLvBaRIZ/0w/shYPDp049OmoWlbFxgkmsKhcfWB7h53m9sMEJjCgRc794aML0X8IV4KIqO67740mNY2zEB98/Ru2cu5cRu3SBKDywE96KkR2MYqz2XtrOFHMTCvuVDNIMAGw3/fCRntu88Lq814dUQtXTNMPBWGMYALgWffsDlfuIRGsDfGRsWSh3hMBDCrcrzZKMDU+8aP7PfmYjwRrR3t0NFygYgJMlYttUbVAxQYJJs9jz29wK/nNOeFc1B68HitQsKlyxbee6bgV1Ar7nCGCCab1L621i/xcIgJZai1n/QVcYiLh7tr//IG1y5TzE4UtZFPutxQMgS3d3TbK1wUkhnX58rMxovyOYwKsix7bucpjEfXfPHS7sKlRhGBCTkOBHHXOPEef/kBFnTkG5PUZAqq27NnjswCsNG44MVJAPwVNaQKISAii1LMs73M+9FS7QCGnhjJ+ZkzNz0Umqtr1r7vrzEQEMsWPBgoy0/IXTCCTzVbd2dHaUquwAl7o6Ceq3P4vm2zIXy8Bplp7XzAvxUSePT+9z5l6I3HoeJ+WtwbkP6UJJldtU7fHu9IjePzS4MTF/tGAmuC7ZyGR++Efb3QUGMOh+ifwyvkE5Z7V5Nn343W2tFepTdxJFtAL8hVMJKqWbtra0uw0WQWg9aixQf/5U7cvDsUYs1c0UcU3f7LZVtAKBjFE/ZPKwUvxXIoJ1Xv/eb0l/V2qo8c+uKIW0lOe26jiXvbwjmXVJjHzdk2LTI6e+OvFq4EkMK2ZQO6dL/YUen0BBtj/9i/OxbMHBIg8+15cZUvtmxw6/9Ffzo1ruvtawr72Pw4NRFVttuOjacmJ3iP/ubPZbkovZiIS3u9+GtKye0jzommaevvlDZas3xSR/YljkVTjmjrym92NlkKNyzw2LcW75bmnu90KzRkLEVmqfCvX+bwUS3Bq36bqPS/02Isx6gkgR4urL6BmUUCi5Yfb7amDkcc+OHjsTqGWZR4DEY0vfj6manOYuS6J8b4P/72nyiyIiGp+8FmEC7+8U62p/ld7slwzElXPXVA1TWNNU0f+d4utiBhgritMVPOd51fZ080ytEQiyVNGIIEIwlLRvHplnaLENdR864XVtuKjKARbS+XQwr4iWTa9tMKc0hg7/F8no+mIUSHkFOz4xk9XmlMD0GKBW5c//+r84GgiJpTUqgUBpFS0rNnQXeu07Xp+rbWUqBGRvaVyYCSxwHUT9U8/6iICAXzz14ci+Vlms8lxLJFl5dPLUkk/LTJ65uOrw4OTotpd69u2ptFpFdPfr7mudvWeG8NLWs2lrSmCZ7/lZ1/Na1YTLOserqTUNh778li4GL05BBO1/fARFwBwuPfj019fD2sqY4SE9ePOtu4tba6Z1BRZLdWaIkrdQwhVu/jgl5G72yEoS57uSs9IDn7Sz0UdRzmusH3Lg1UEQBs78sf/G4mpDAAakokrN8y163ZsXlw50wApig5BUELVLp48k5zn6lm61rnSPURPnwoXd/xmXcMkWn600cIEHvvg55+MxrUp85kALX6n98S5oCsj5qxP0JdgqxvrDfHcdUzKsuc2WNNVT0O/+iRaXPPZBZt6vt8AgMbf+9nX4fRRm/piCcTqZP/pCwGryzxl8+tzJhJsjZGr4bn/ZfsjP6iZ6unmby9pxdlX2QQT7Jt2VwKknT74WYRnO8IEIk6G+s5chMlsEboqFlU1Qzfm5MyJmh7fMnUEqFf+PFCkPZl9DXs2ucFEkWMno3OzXpzKDEYHhi917t7rs4B1TPiaVzzVfyKe+R+Cec1W+9QfiXOF+YQZZBfsarURg0OXAjzPEc8gAmJX+q7ffraddNRL7HhgaKSXMzcucmxcLKaKNZPDE8U6DFkFmxq8BEAduJKY34dhgEiL9Q2lMmS6QajacTY4K5RBi1Y6prrgcLAwnzCDbDUebGqtUwBowwPJBdUwSNRsbtC7gEFp+/4OR2ab1mXLzVM9ajfPxOf/WG6yFrWQwwYAULNEFQiwb9nqLLb/BVs1r368VUwrJtG2t25avjZyq8A4xwxZBauj46kzSIDnv4JEgNK+v1n3ChWCveehakyfd7aNOyqnX0z0F1+smV3wrYDGADkqFngbAUDNnq0OvfUCoMZvb3OkY6UQvvu8M19q+Fyg6GazCSZtOKiBIFo7zfO/AQArK/c2GJDeJVh6nmkX6S/VuW+vY+Y1dSy+wIzLTdYrzGF/AoCoql9wM2eqfaTLZEQhAcG+sjsd7DUt3dmUsWpUtfgoVtZdGoG/3WEA1qU18ykigGFdt73amMIJIt+BLoUBiMY9qzPqbzkcZmPWMCL9EwBg3bzSPGsOzTylur0dhtV6ubZtdBLDtOiJZ+sy+kz0Xln4mMxFjsGaVrWZALKFTk3irlgTAbBueW5RyU7wAhBMkWsRpWnb955sz1w1sc/+PFF0aDaH4KhntRuAxXGlP36XLAKjYvc+u2ElKSSc3s61+595sHHWLjH87uexotvMEQCYPLK9wQwoHU8OnkhgbuCFQU09TqPkAhCtTyXZkhFKAsDsPzXXdyykyayvsnb1o2EG4Hx4X51IewuZKM0dhmzR0+3bK912MXv+xi/2q8UnG3LVS4eOHg8DIM/+x+qU2d0QCNZ1PqNWcAaZiRtG5MLtEnIrOXfYyVhnnQCEtzV0MzzrEhMYrkc3lxinzAXN1avd+P3ZEs7hnIITw67lFQQo1Ytjt6IqiKaywgSI+ke7TQYKngr4Z3YRPfI7fwlN5hTMsfFFS8wAFG+bNxxMzIyEQKbl32k2dErPjRwxtP7XPo8ZOaXBE+iuVgAo3i5faCyqMWhKsdJ1wGtsnSRhTmQh+Kc3/aWkR/OwkpLDk60eBQDZmru80fE4T6VYWFmyp9rwwtCM9hla7y9OJQ0WjMiNiM8rCCBz7fJumoiqU0V/ypLdRgue3TyPf/jOaEn577zs4PCNcJPLQgCE09fVao5F00FhpcNwwbNJfPXymaKDHQDyreIJX7+c8KVMKqV62X1LTJG4ygwoHbs9Rtodc2D1+quHQ6VVOOTp6URu9qpVLjMBIHN1x/plLZaYyqx07PboGq68G87cooPvvFaK0QHkLZiSgYtXnVU2AQBk8XSuX7uo1spo31VtsOAMm4MnDr/692SJJSx5+7I8ce1isMGlpGwOs6Np9bae7srOzRUGX2CkJTN4/KOffxErtWQn/9ESTHUP7Njc6hDpnAMnI0FTrdlQwZleUuAvL58sMkeaQSG1llqo93RvtNKRdjhIsbor8iyJLp344Ie//DJaeklWYeGZ5NjlU37V5lJATOmz2Gi9KYcl9PXBN87EiqlxmEOh8Sh14tIXAwo7hKCUv2T0jCYi4tjgW6+8P5jQQW/hwyUId0v37pa2WiuVRTA44T99+INrUdZDbzHDJZDNV7t25xqP3SS4yEbyggFo0YnLf/rr5ZBGRUdmZ1HUWAlCOJpXda6vb/aa7/Jn9IIBJPx9p06fvxDU7/7E4oZKAITFVefd9FBbXYXJmK2LoQbPv//ZjdGYWlyF0rwUP1ACSLgWt269f0WFEbe3M7SBP7x9diz9wwF6UVrWgGPD1072Wuqd+itmqANv/urMpKbzraclpkmI1fDgdc+iPO4xLAgG1ME3Xluo1KIEdMgLJQMj1c1WXRUzoN5883+ulOopzIMeiTD19mh9g0W/nYsBJPtff/WaAXr1uRUv6e8LVbuFTpIZ0MZPvv7ba/PVW5aMLoIpPnh+3FVl1eVIZnD8+rv//f6gaoRenW62JHX88kVUpbzlkiQzoAaOv/LamXF9LMm70C2ZHR06P2Cy2u66FaQgGJz0n33rl0f8RixfAPpZSAQI15JNj6z0uoqummZwPHDl0Ke9fv1Po2n0O0sIEI62Ffff3+YQRbXLSAbOvveFnobzPOhpLhCgWOrX7vsnTzGtM9Srbxz++0RSR8N5HvS8YZoJyeSNgGOHB+nKvQJu+mZAu/n+6dh8Zbt6ousd4kzEWvRORFMAnpM8z/FJAEiMBAzXq/dvABABwtfsSGeQKfUwJWFe2dO3aUYv/OarmNF6df/RAyKeuOVosiiUTp2naiWn5/ZczdPy1Mkvfv1u0Nj1CxjwKw8E1d+fNFnNNLs6Ituk1liLDRx97b0RNlquEZEKAsze5Zs2+5orLGI6oT079sWpH+VlMBO0WGjM33fkb32hIm9UKXR4BjRJJnd905quzmq3y0widb8ag8CsMTPA0OLhSEJNxthMoQvX+noD/skSKlUKG50xbZJir2mqaW+rtNQ0ViqAxoAWDU+Oh5MqMyfGBocmEmqcTRQZCsbjbPzqzRicQa2SUGxWk9nbVJk6pjQ1Njk5EU5qGhjJeCrFjNR3UR61MEpwRtMEIcTUKmbWeB51ZVMLQwVPt57eoTOyFIyiboWVSCQSiUQikUgkEolEIpFIJBKJRCKRSCQSiUQikUgkEolEIpEYy/8DBhPxt56aDWUAAAAASUVORK5CYII=",
        "target_mask": "iVBORw0KGgoAAAANSUhEUgAAAPAAAADICAAAAADzFzOOAAAACXBIWXMAAA7EAAAOxAGVKw4bAAASGElEQVR4nO2d+Xcc1ZXHv7eW3tWLWt3aN8uLJO/s2AZsEJuBQAwm5JxJyGE4M3/CzPwV88OcmUlCTs6EYUhCGEJCcIzBLLbxYGzGi8YYL5Jt7VJr33qprrrzQ6+SZXW1uqo9S318ji11V/V7337v3brv3fueAQsLCwsLCwsLCwsLCwsLCwsLCwsLCwsLCwsLCwsLCwsLC4v/YdCdrkCKVDW4DCUJZSijMASAy/Pt3/kWJoAFItI0oAyNfMcFEwCbP1Stzo5NKkkmsxWvRTAZ2Q7Egr9j313Vjsme88eux9jsNl6DYAJADGIA6X9KqQD7njl4v9cOTRk7+sHZYdVkxWKR1xMRSQ5H0E9Vbk0UBJFLGxXEcvtrjwfsgiDK3rbOxLWYyaNMKvYGWapqqWmpcY8EtJ7ryeRk/3SylEZmhJ661y0AAIn+7cmez2Nr/zA9FCeYRF97e8fdtX67nCBpdiqmDH98amRaSa5VMrHgu6sm281snfu7h8zt0kUIJgiOdY88tcnvE4jgIrirGdHNNy59e/J6TNXZzEs9DAJ4ZiSZe9e1ITCs6a/SGiimhe2VDz2xL+ygbKUFUIWreffwZ+9fHEkUtt3pwcnERFlrx9Gr8+6M+0MUK3qMFYluo0Xk2PTjn+wJ2YgAyhkWEmX/um2eidnk6taGiJjARLJDdDsdQUfQl3RVsCCx1lJvy9w7d+LY9BqV6ETvF0pwdb74YpOc+o3zFDOEwI5Qw1tnZws9ogiC6KmubnLIwXhDLKDemKsd7tE8yoXazS4AYFZ6Tprco/V3aceW17vq5MxvKWWU/ovlpueq3vxyXLutYgJEyWeT2zdu31ArszfmJIjRmDs6mZATcTkJAKzNf/fvJ2NMpnpbOgWTvO7lroZs/9eIWdBISPdEglC1LxD6aDC58kAmhuio295eY99aG7CLAHwA4AL81SxoWnpgaT1fHB1WwaY+iPUJJrHu+f11Gb3JxYmEGrMnxMqwTJlmrrjHH3r/aiLP78yrNznqdt69t8mnOpeXJwCiiHSXqXA77Wt+wulEp2D/rhea0/15cXzs/JfzyTlXUtm6/z6bLKR9TWf7T2p+/l0i36ABAAQWBGHn9/Y2VtrS72QuyJNGYEBseYa8fZE5RTVRtK7uQ+K2v3vMRwCgjZ799NLV0aQGAJ4HH2nf0OTIzGfVvjd/1xvLVJ+IRImdDo/krLB3HaxeLhdAVnN6Psw82T/yX+dPjiTMs1x6BBN5n/nbdhEAePS9312cT2gAiCHYvTUP/3CLOz2dQLLv0NvdCwAgiE45EKj0eQP1QY/DF69ZZ+PbFcf53oiqJq5/8PnNgTib1Mq6BEvb/6bLzwB4+tA/n4tp2RoSxPCeV+8LZBwHdfT4P5xbJEFuaKtra6z3eeyOChIksCAWLiutkHm8/9xvL48p5swUdYxhgrh5hxcAEP/q1xei2fkRMSM5/PHUj/bWpuwZi7X7JrTL9vD6vfdWVUk2kSjXevpsLzFRONjc8c3R4wum2C8dnhbBv3+fAwC0/t8enk3pZUJqrsjxkeu2VlfmO3A1Vzse/YtnH24JOuyiQKDsnFmftQARETlrN7d4FmaThW8oGj2uJdV/f5sIAJOH3xlIpjRkBRCUyfHKoEdIWypPw8497fUucbk+fcYic61oq9sWnplIGD851iNYXPdSkwBAu/mzM7Gc/5j5gZKTNypaHAIAApMz4EkbZCIiyvxYsJT8lQQiiJ7m5thw1HAvRI9gefNzYQKgXn2vfyXvkZTJKX+NiwipP+lXM82VVb06Sy8igr2ueaI/zvru1k1hwUT2R7v8AJA8fXh8xT5GybGBYKs9z3gbsBxKkKuCi8MJVU/30I8OwQg+u9sOANEjny2sfAWSEaUtLOa6rxF1JIj1zfLEgspGKtbTwnUHOkQAGPvD6eSKDQxAjcSqqqWcJTMCghjeGBqaTho5kHUIFlteaBIAqP2/vaHeTjDHbmKHNzNcDaogkeBrDIyNK8Z8HAA9sSUmh0QAwHNzK7u4DDA4PjiX8h4NtTJC+Pm/6hQNbGIdnpbGUQAAwb5KuWLTkyHB8KcmseDb1ztk4Epm4RYmQbUzCCCPa5W+Km/ZGzSsVnmlg6oe3yKWUzCTzU4AgRMr2ujUiBXr76u+xbsyAoLo98pkmMulIz7MLik1KrVVCrXtfcJnUJVuIbCn3W3YMC48hkmbmmYAEDyhpW/kZu9MgW3rjPWIcsUg+FLFodNDijFBy8KCGYtRVSQANpuoUJ7MrJfJkMLrTenQAAAh/OK2Dw9fm9Ab3VgVPdNDcftmG4GYr1yIUs63yK7fARR46Omw8TY6W5IttKFTHV9cbUzpRcdjiaM34x4A5FrnmVrpO2aIjc80mKUXILBUX1ld+/tr8dK7tZ7ZEgcfrCRiUOzUsJrXrunqMCDt/EG9eYIBAuTKttD4tFJyp9bTpanugTqBCCR8ezmR35Oz63K2rvSiplkQIHob66cmYqVaa13BNFvnBhsBpA18s8Cg1HwoP95S9ewum6mCQUTkamiOj5U6kHUJVirv9hIAyX61X1nWpQmAUH9wo3y7mw2DyBZu0/rmS5st6hKsuu+pIyII7sTZWab0HD/XwGLbgYZik0XWAJEcCEfGF7RSFOurJ21tsxMAWbjQry61lMSAvOOZqrKk9JEUaIn1lDSOdQnmRMWWSgIgiJGLi0unuwTA8VhXhblDOFuaVBnoGVZK8Kz1tbCmbGy1AYC94mZ/In9djQDA99BDq80cjYQkP7pnSmhiXYKJo8EtfgIg+sRL4xrlGpkAQGy431smwSC5cupqCau3Om2NpqxvsgGAHJy/kno0pcsHAHHrw/5yCQZ5XNf7VJ0rv7depdNoaXPJjioBADl9AzcVZBUTCPA+sddRPsHkj3XP6bpwpVd1CoYy4293EQChwjUwEV/yHKbq53ZKZRMMyNH/HFpxNXEJ6dDP8pd1dmnihemmVhkAbKGawVElfxCTb3dHuYwWAJCt/1KBlEwiEIky4ZbL9PoLxLO8KSQAIEeNcHlay3x5BAJ13r3acpfBEBxTZyZu+y4RkSA6PL6mlpaW+djy2YbetCWmxU83hWsBQPA/dvP3PYnsAgDD6XOuqeprRWgJ9a4cSiUAJEme9TVt1Y0VzO+/P7Fs1UB3nhark4e273MTCELza+43BhUCpcPEol0tpf5FI9ZvOj93mx4luNwN2xp2NYQkp5hUxYvTy9ZJinCBtZl4Q0gGgcgbxuBs7nFMrfd4ytelAaLub2IrGmHB1fzwCy+8vLs97HZKoizR+WuJpdcVkcvJ85/J4l0OJkBc/6r0RiTbq9hhdkroMjSHSCv4HiSFdzy9u9luzzj2QvX2TxaW7qMopqYcOeKvaxQBYqn1YOLdm5mYj0grFW8axM51geVWi5gEb/ujT3V4xXS0lgFIrd7I0uuKm9VFI762VPqwENhgj2TiehR6oNK4pXId8OUT48vi50zutqd+/L1NbpHyPazJY6NLVwyKnMbOR8Qmd0qxd31gIZJaY6JNe8JlFayOnhjNS5EgAlNg92sv3VspZg0LA0w08WXfUsHFDT5WLvzc9Vxq7itUHwg7j88kGeDRWbWso5hEDbmhSQALlff89S6/mPo1k/EFTZHty24ttp6J3l8oz1enNmX49nlbj1+Z08ALi+XYNphDG5/LPQhTep99+QFvylalq6IllOlo/zc3eM1WOvVhsQv/4n4yvb7herB5z5tfTWjC7JAil7FHQ7k+naeDIdY8+qN73fk1SMwunr/WExnsH1+2Earonsixi/+0cCCU+nCp0R/+t+7YpKyU00wzpgdy0yViCKEXXu1wUa43q1PdX904N7SwyOryRc7ihx4vdr8d3h1KtTF5764ZmfzyqhRzlFGxNjeULY0AMfDkK1tteXoXej85cm4xlgTjlvT6tdia6Pm/H3u6Pn2nvbUx3jhdt9w2mIvkyFszlMJP/uAue3ZeRLzQ/csv+hQtZb1vubX40hjzZ2dGDrSnRy3J0mZNMDINo2D5ZA9khhCB/Pv/cqsjJZcB4qkz7x4aVfOs9RLWtJxMyekb49WBjJ0iQcxPwTOfxKUPr6rpeAB5H359p4syoR/i+VM//XhcXbF1gTUKBqlz/QOVQWf+YrRJ8fCVGH37z3NMDBDIddfruyqy45cQ7X7j2PgqO2PWGjDg6FCvLezJU1wuwQztxq8uJ9MhLnv76125ZBpC4sqbR0ZXSy1fq4PE2uzp6ZHn19uzUUSTt9/koU5NJpEyUlLrwa4qYmRSsrXhP340oq0WRF57SIiTUz39UpWTiECU8r3W/GFFkTx5eCpVllR/4JUWiTOLqATl2599p6waNC/FBU70jV+/8f06GxFQaBueYTCwcH2KwSC213UdXJdRQEzQJs8OxVdPEihBMEOdPz06dKDdbSunYqiDV2IAQI6WV57utOe2UzAlL74/UuDuEqOc6uzlkSkW5EzmcGmfpo+5rz8bI5vkady6/+VNzmyxDFD8ow+mC2SBlBrW5WjPhe4RzW0jYYVFYONhEBCuCWzduf2HL+5tcCzZL6P1/vF0oczb0qtIZPe33L9nR52DSjwAQQ8MgqLMTjgEIWiThDy5DEy99Y+9hU6JMCJwn1wY7b484vXZyuNtkSi7qwJ+n03K3x7EgNr361PJQnlNxmQqaMrItV675JVMV5x6+qT2yzCWujtTn/xppOCmRaNSMzg61D3YWmVe/mGGZWt32fIB9dpPzxZ4JqG053AeDCxeWWypD5nfqbOTguVrDvNXbkYL325c8g1pi9MNrXIZhjGlQmZ5JTFA6qVfnI0Wzkw0MNuItFnuDArlULxC0IGjJ94d1rEH19D0KjXi2VhR1gXqFAwgefmdMzp6tLGCEZ+tb7KXXzAAnvvDO6N6NlkbK1ibjdVV3RHF8S/eOavr6ABjBZMSGWysKYfhyoeBxJm3juoLBhidIhkd43V+8/2PfBhQrvzrn8b1HZRgsGDiRCReHzDf/8jBgDr4m/cGdM5OjW5hwvxgrDZQvsALA9rEe29f03v2h/GCtcUpsbGyXOdlMqBOHvlVt+69AYanORNYtW+rLU+iGgMc6zn8mzP6z5UzJazr9ErlWMNkANpUz9tHewvPGbKYIFhseLIM+fEphcmhj46fGCw4Cc7DeMEk1O0MCGav6DEAjs5Gjrz7bawYvcYLZmKb2Uf8MgDm5NC5Uz1nRuLFHWhruGACIpMJp5GBiMxukryEK01ZHL3x+bGe+cSqYYYVMKGF1b6vOhzEBinmvB/SIR1VWxzt7/564Mq0qhW9N88Eo6VNfLz9Ebcx7ZuKMBBY0AAGa4hH48OjAyevDU1FNe02MeDVMEEwJc7/MvmIV0DJq7aaOs2Y99CCc0G0zQuJeDw+M9473BeZGUuoGq1BrhmCGTT36dREV1gWS+rVDHXm0lcTNFBLExVzqjcizy8qC/OL03ElyXy7AH9BzHAPCGRf33XPg7W2EoIRmha9cfLPFyblKNniAimylhRUlVhjzkVo11Q5MyBIjtbnutqD0tqKYI7PDl7+5D/6oksXMTJBpJKqZgoECKGOA7tr/LJYbDHM2vz8taPn+/pnk9nEyWz+pAE1MwUCk6OxZfPOXbV2Ie/VgrAai0x+3Xv+4lRCA5jAqTNtjTogz1QXX5RsLY8/VldVKUqCvuJYmYlc+GLou1ElxjCkRZdjpmACkxCoDXW0d7bUy9lEotWK1CYvnj1ydjahln74/G0weVpDHB0f6P7mzIxLkzRQtnPfRjQTT31xYszEczzNmQ/nYJCmKdGxoeMbNnTWVAclUaSU/7SSaAZs/K2hp0ndgul53QwCJ/pHTnurwus3bwqHKiUpl9ecF0NnAGAlMhY3tT5lSGRnAFCU2PjVU/5geGPnxnDIL0oCE+XNCAAAxLGeY2Pm7oEq62YUgiBK/lBVx8ZNoYDClW5RJM49tJjnL79z6Mr/GcGZ0gRJDISqmqPK+s6moHPBVSUkHES8AGXk2ocn+k0+YLrcYaB0eYJEoiYHwzXBiH9D3airkSZG5xM9A71zxU7o11iBspIrU5RAcHoXhQBiC1ExllRNcTZWLry85CVnEFL/8UNmr2qZCr4j5GQbNjn4XwHdgawBCwsLCwsLCwsLCwsLCwsLCwsLCwsLCwsLCwsLCwsLCwsLCwsLCwsLCwuL/3/8N0rmbx1pcO97AAAAAElFTkSuQmCC"
    },
    "version": 3
}
