{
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
    "format": "ads comparison",
    "notes": "The lid looks wider.",
    "settings": {
        "convention": "object",
        "engine": "classical",
        "overlays": {
            "displacement": false,
            "grid": true,
            "grid_cells": 12,
            "heatmap_range": null,
            "keypoints": false,
            "mask": false,
            "outline": true
        }
    },
    "source": {
        "mask": "mask.png",
        "mask_picture": "iVBORw0KGgoAAAANSUhEUgAAAPAAAADICAAAAADzFzOOAAAACXBIWXMAAA7EAAAOxAGVKw4bAAAO80lEQVR4nO2c6W9b15nGn/dc7qREidROS7IkW7bk3bG8Jk0c1/EWNwOnSZOmTZEW6aRJBwMMMF/m+/wDgxZx0U4yDSYpGnRJmjRLY6dxBnZSJ7Edb/UmL5Il2ZREyhLF/d53PpCSKFniei8NFOf3gaBE8pzz8J7l3S4BiUQikUgkEolEIpFIJBKJRCKRSCQSiUQikUgkEolEIpFIJBKJRCKRSCQSiURiMHQPeuOy9jnvEMrWF0893jPKKJjABGLwPZVcPsEEMlXX23jy1kTyHioum2CCqF2ztcet+Y8f/Tp0jxdyGSASi/7teCCuJmMj7+x1gMq7W5YfIvdLZ+OapmmaOv72RkuZj4cZRHm6IQjfg+3m1HNXz45K8D1SXCbBYOGpN6WfU9V69z2b0eUSDPV2b4QJDAbHR+P/4FOaAO320X4VAAPJ6x8HuNxG3hRKOTohAEiE3G1OwUDi5u/+GGTQvVFsvGAiYoBIaOZmt40Qv3jsrV41/Ur5NRstmAhMJrO9oan1gQeaXS5CIsh2h+I0MWlMKLtmY7sjAMJc6VtSs6K5yldrVRQmTqqhocvBGwMDl4OTybIb1oYKJjA52pZuXrPU5bAIIcBMAIg5rsWity98eaLXH0N5FRsomMBk9m16vLvBaRIZ/0w/shYPDp049OmoWlbFxgkmsKhcfWB7h53m9sMEJjCgRc794aML0X8IV4KIqO67740mNY2zEB98/Ru2cu5cRu3SBKDywE96KkR2MYqz2XtrOFHMTCvuVDNIMAGw3/fCRntu88Lq814dUQtXTNMPBWGMYALgWffsDlfuIRGsDfGRsWSh3hMBDCrcrzZKMDU+8aP7PfmYjwRrR3t0NFygYgJMlYttUbVAxQYJJs9jz29wK/nNOeFc1B68HitQsKlyxbee6bgV1Ar7nCGCCab1L621i/xcIgJZai1n/QVcYiLh7tr//IG1y5TzE4UtZFPutxQMgS3d3TbK1wUkhnX58rMxovyOYwKsix7bucpjEfXfPHS7sKlRhGBCTkOBHHXOPEef/kBFnTkG5PUZAqq27NnjswCsNG44MVJAPwVNaQKISAii1LMs73M+9FS7QCGnhjJ+ZkzNz0Umqtr1r7vrzEQEMsWPBgoy0/IXTCCTzVbd2dHaUquwAl7o6Ceq3P4vm2zIXy8Bplp7XzAvxUSePT+9z5l6I3HoeJ+WtwbkP6UJJldtU7fHu9IjePzS4MTF/tGAmuC7ZyGR++Efb3QUGMOh+ifwyvkE5Z7V5Nn343W2tFepTdxJFtAL8hVMJKqWbtra0uw0WQWg9aixQf/5U7cvDsUYs1c0UcU3f7LZVtAKBjFE/ZPKwUvxXIoJ1Xv/eb0l/V2qo8c+uKIW0lOe26jiXvbwjmXVJjHzdk2LTI6e+OvFq4EkMK2ZQO6dL/YUen0BBtj/9i/OxbMHBIg8+15cZUvtmxw6/9Ffzo1ruvtawr72Pw4NRFVttuOjacmJ3iP/ubPZbkovZiIS3u9+GtKye0jzommaevvlDZas3xSR/YljkVTjmjrym92NlkKNyzw2LcW75bmnu90KzRkLEVmqfCvX+bwUS3Bq36bqPS/02Isx6gkgR4urL6BmUUCi5Yfb7amDkcc+OHjsTqGWZR4DEY0vfj6manOYuS6J8b4P/72nyiyIiGp+8FmEC7+8U62p/ld7slwzElXPXVA1TWNNU0f+d4utiBhgritMVPOd51fZ080ytEQiyVNGIIEIwlLRvHplnaLENdR864XVtuKjKARbS+XQwr4iWTa9tMKc0hg7/F8no+mIUSHkFOz4xk9XmlMD0GKBW5c//+r84GgiJpTUqgUBpFS0rNnQXeu07Xp+rbWUqBGRvaVyYCSxwHUT9U8/6iICAXzz14ci+Vlms8lxLJFl5dPLUkk/LTJ65uOrw4OTotpd69u2ptFpFdPfr7mudvWeG8NLWs2lrSmCZ7/lZ1/Na1YTLOserqTUNh778li4GL05BBO1/fARFwBwuPfj019fD2sqY4SE9ePOtu4tba6Z1BRZLdWaIkrdQwhVu/jgl5G72yEoS57uSs9IDn7Sz0UdRzmusH3Lg1UEQBs78sf/G4mpDAAakokrN8y163ZsXlw50wApig5BUELVLp48k5zn6lm61rnSPURPnwoXd/xmXcMkWn600cIEHvvg55+MxrUp85kALX6n98S5oCsj5qxP0JdgqxvrDfHcdUzKsuc2WNNVT0O/+iRaXPPZBZt6vt8AgMbf+9nX4fRRm/piCcTqZP/pCwGryzxl8+tzJhJsjZGr4bn/ZfsjP6iZ6unmby9pxdlX2QQT7Jt2VwKknT74WYRnO8IEIk6G+s5chMlsEboqFlU1Qzfm5MyJmh7fMnUEqFf+PFCkPZl9DXs2ucFEkWMno3OzXpzKDEYHhi917t7rs4B1TPiaVzzVfyKe+R+Cec1W+9QfiXOF+YQZZBfsarURg0OXAjzPEc8gAmJX+q7ffraddNRL7HhgaKSXMzcucmxcLKaKNZPDE8U6DFkFmxq8BEAduJKY34dhgEiL9Q2lMmS6QajacTY4K5RBi1Y6prrgcLAwnzCDbDUebGqtUwBowwPJBdUwSNRsbtC7gEFp+/4OR2ab1mXLzVM9ajfPxOf/WG6yFrWQwwYAULNEFQiwb9nqLLb/BVs1r368VUwrJtG2t25avjZyq8A4xwxZBauj46kzSIDnv4JEgNK+v1n3ChWCveehakyfd7aNOyqnX0z0F1+smV3wrYDGADkqFngbAUDNnq0OvfUCoMZvb3OkY6UQvvu8M19q+Fyg6GazCSZtOKiBIFo7zfO/AQArK/c2GJDeJVh6nmkX6S/VuW+vY+Y1dSy+wIzLTdYrzGF/AoCoql9wM2eqfaTLZEQhAcG+sjsd7DUt3dmUsWpUtfgoVtZdGoG/3WEA1qU18ykigGFdt73amMIJIt+BLoUBiMY9qzPqbzkcZmPWMCL9EwBg3bzSPGsOzTylur0dhtV6ubZtdBLDtOiJZ+sy+kz0Xln4mMxFjsGaVrWZALKFTk3irlgTAbBueW5RyU7wAhBMkWsRpWnb955sz1w1sc/+PFF0aDaH4KhntRuAxXGlP36XLAKjYvc+u2ElKSSc3s61+595sHHWLjH87uexotvMEQCYPLK9wQwoHU8OnkhgbuCFQU09TqPkAhCtTyXZkhFKAsDsPzXXdyykyayvsnb1o2EG4Hx4X51IewuZKM0dhmzR0+3bK912MXv+xi/2q8UnG3LVS4eOHg8DIM/+x+qU2d0QCNZ1PqNWcAaZiRtG5MLtEnIrOXfYyVhnnQCEtzV0MzzrEhMYrkc3lxinzAXN1avd+P3ZEs7hnIITw67lFQQo1Ytjt6IqiKaywgSI+ke7TQYKngr4Z3YRPfI7fwlN5hTMsfFFS8wAFG+bNxxMzIyEQKbl32k2dErPjRwxtP7XPo8ZOaXBE+iuVgAo3i5faCyqMWhKsdJ1wGtsnSRhTmQh+Kc3/aWkR/OwkpLDk60eBQDZmru80fE4T6VYWFmyp9rwwtCM9hla7y9OJQ0WjMiNiM8rCCBz7fJumoiqU0V/ypLdRgue3TyPf/jOaEn577zs4PCNcJPLQgCE09fVao5F00FhpcNwwbNJfPXymaKDHQDyreIJX7+c8KVMKqV62X1LTJG4ygwoHbs9Rtodc2D1+quHQ6VVOOTp6URu9qpVLjMBIHN1x/plLZaYyqx07PboGq68G87cooPvvFaK0QHkLZiSgYtXnVU2AQBk8XSuX7uo1spo31VtsOAMm4MnDr/692SJJSx5+7I8ce1isMGlpGwOs6Np9bae7srOzRUGX2CkJTN4/KOffxErtWQn/9ESTHUP7Njc6hDpnAMnI0FTrdlQwZleUuAvL58sMkeaQSG1llqo93RvtNKRdjhIsbor8iyJLp344Ie//DJaeklWYeGZ5NjlU37V5lJATOmz2Gi9KYcl9PXBN87EiqlxmEOh8Sh14tIXAwo7hKCUv2T0jCYi4tjgW6+8P5jQQW/hwyUId0v37pa2WiuVRTA44T99+INrUdZDbzHDJZDNV7t25xqP3SS4yEbyggFo0YnLf/rr5ZBGRUdmZ1HUWAlCOJpXda6vb/aa7/Jn9IIBJPx9p06fvxDU7/7E4oZKAITFVefd9FBbXYXJmK2LoQbPv//ZjdGYWlyF0rwUP1ACSLgWt269f0WFEbe3M7SBP7x9diz9wwF6UVrWgGPD1072Wuqd+itmqANv/urMpKbzraclpkmI1fDgdc+iPO4xLAgG1ME3Xluo1KIEdMgLJQMj1c1WXRUzoN5883+ulOopzIMeiTD19mh9g0W/nYsBJPtff/WaAXr1uRUv6e8LVbuFTpIZ0MZPvv7ba/PVW5aMLoIpPnh+3FVl1eVIZnD8+rv//f6gaoRenW62JHX88kVUpbzlkiQzoAaOv/LamXF9LMm70C2ZHR06P2Cy2u66FaQgGJz0n33rl0f8RixfAPpZSAQI15JNj6z0uoqummZwPHDl0Ke9fv1Po2n0O0sIEI62Ffff3+YQRbXLSAbOvveFnobzPOhpLhCgWOrX7vsnTzGtM9Srbxz++0RSR8N5HvS8YZoJyeSNgGOHB+nKvQJu+mZAu/n+6dh8Zbt6ousd4kzEWvRORFMAnpM8z/FJAEiMBAzXq/dvABABwtfsSGeQKfUwJWFe2dO3aUYv/OarmNF6df/RAyKeuOVosiiUTp2naiWn5/ZczdPy1Mkvfv1u0Nj1CxjwKw8E1d+fNFnNNLs6Ituk1liLDRx97b0RNlquEZEKAsze5Zs2+5orLGI6oT079sWpH+VlMBO0WGjM33fkb32hIm9UKXR4BjRJJnd905quzmq3y0widb8ag8CsMTPA0OLhSEJNxthMoQvX+noD/skSKlUKG50xbZJir2mqaW+rtNQ0ViqAxoAWDU+Oh5MqMyfGBocmEmqcTRQZCsbjbPzqzRicQa2SUGxWk9nbVJk6pjQ1Njk5EU5qGhjJeCrFjNR3UR61MEpwRtMEIcTUKmbWeB51ZVMLQwVPt57eoTOyFIyiboWVSCQSiUQikUgkEolEIpFIJBKJRCKRSCQSiUQikUgkEolEIpEYy/8DBhPxt56aDWUAAAAASUVORK5CYII=",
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
    "version": 2
}
